"""The selections that trade benefit against redundancy best, and proofs that none is missing."""
