import numpy as np
import pytest
from scipy import sparse

from optsum.objectives.terms import Terms, column_sums

MATRIX = np.array([[0, 1, 0, 2, 0], [0, 3, 0, 0, 0], [0, 0, 0, 4.0, 0]])


@pytest.mark.parametrize("form", [np.asarray, sparse.csc_array, sparse.csr_array])
def test_column_sums_count_empty_columns(form):
    assert column_sums(form(MATRIX)).tolist() == [0, 4, 0, 6, 0]
    assert column_sums(form(MATRIX), np.array([1, 0, 2])).tolist() == [0, 1, 0, 10, 0]


def test_scaling_leaves_the_first_terms_as_they_were():
    terms = Terms(coverage=sparse.csc_array(MATRIX))
    assert terms.scaled(np.arange(5)).worth.tolist() == [0, 4, 0, 18, 0]
    assert terms.worth.tolist() == [0, 4, 0, 6, 0]
