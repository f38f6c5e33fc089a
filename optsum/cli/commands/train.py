"""`optsum train`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from optsum.cli.options import without
from optsum.cli.tables import Export, Scheduler, Workers, counting, protect, show_table
from optsum.cli.terminal import show, status
from optsum.settings import Settings
from optsum.text.readers import Reading


def train(
    corpus: str,
    /,
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    learner: str = "concepts",
    folds: int = 5,
    score: str = "rouge2_recall",
    export: Export = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading,
    settings: Annotated[Settings, without("model")],
) -> None:
    """Learn from your own references, and test the result on unseen documents.

    Example: optsum train instances/corpus.jsonl --words 60 --output model.json

    Args:
        corpus: A JSON Lines file, or a tree of folders that hold documents/ and references/.
        output: The model file to write, for --model. Without it, only the test is shown.
        learner: concepts, for concept weights; for sentence relevance, regression, svm, trees,
            bayes, hmm, crf, ga, network, pnn or gmm.
        folds: The parts that the corpus is cut into. Each is summarized by a model of the others.
        score: The score to test: rouge1, rouge2, lsum or su4, then _recall, _precision or _f1.
    """
    from optsum.studies.train import train

    protect([corpus], output, export)
    with counting("steps") as progress:
        training = train(
            corpus,
            learner=learner,
            folds=folds,
            score=score,
            reading=reading,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **settings.changed(),
        )
    if output is not None:
        training.save(output)
    show_table(training, export)
    show(f"\n{training.verdict}")
    status("give --output FILE to keep the model" if output is None else f"wrote {output}")
