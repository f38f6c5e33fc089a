"""What `train()` returns: the model, and how it did on documents that it had not seen."""

import os
from collections.abc import Sequence

import numpy as np

from optsum.objectives.models import TrainedModel, save_model
from optsum.studies.scoring.gains import GainRow, gain_over_default
from optsum.studies.table import Table


class Training(Table[GainRow]):
    """The rows "default" and "trained", and the `model` that was then fitted to every topic."""

    def __init__(
        self, model: TrainedModel, scores: np.ndarray, groups: Sequence[int], title: str
    ) -> None:
        self.model = model
        default, trained = scores.T
        rows, self.test = gain_over_default("trained", trained, default, groups)
        super().__init__(rows, title=title)

    @property
    def helped(self) -> bool:
        """Whether the model beat the default on unseen documents by more than chance would."""
        return self.test.is_gain

    @property
    def verdict(self) -> str:
        """The outcome, as a sentence."""
        if self.helped:
            return "Training helped: the model beats the default on unseen documents."
        if self.test.difference > 0:
            return "Training did not clearly help: the gain could be chance. More topics may tell."
        return "Training did not help: the default is at least as good on unseen documents."

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's file, for the setting `model`."""
        save_model(self.model, path)
