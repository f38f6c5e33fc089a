"""Any set function as an objective: how compiled selectors call it, and proofs for it."""
