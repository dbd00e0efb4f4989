"""What each fork server holds. Forking costs more the more a process holds, so a job gets the least it needs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module


def _warm_plain() -> None:
    for name in (
        "bisect",
        "collections",
        "dataclasses",
        "fractions",
        "functools",
        "itertools",
        "math",
        "typing",
    ):
        import_module(name)


def _warm_tables() -> None:
    """Use the common paths once, so that no child pays for their lazy imports and caches."""
    import numpy as np
    import pandas as pd

    np.random.seed()
    np.linalg.solve(np.eye(200), np.eye(200) @ np.ones((200, 200)))
    np.unique(np.array(["a", "b"]), return_inverse=True, return_counts=True)
    for _ in range(3):
        people = pd.DataFrame({"group": ["a", "b"] * 4, "label": [0, 0, 1, 1] * 2, "score": np.arange(8) / 8})
        by_group = people.assign(high=(people["label"] == 1) & (people["score"] >= 0.5)).groupby("group")
        by_group["label"].mean().to_dict()
        by_group.sum().to_dict("index")
        by_group.agg(size=("label", "size"), mean=("score", "mean"))
        by_group.apply(lambda rows: rows[rows["label"] == 1]["score"].mean())
        pd.crosstab(people["group"], [people["label"], people["score"]]).reindex(["a", "c"], fill_value=0)
        people.pivot_table(index="group", columns="label", values="score")
        people.value_counts().unstack(fill_value=0).merge(people[["score"]], how="cross").sort_values("score")
        repr(people.query("label == 1").drop_duplicates().describe())


def _rehearse_tables() -> None:
    import pandas as pd

    people = pd.DataFrame({"group": ["a", "b"] * 50, "label": [0, 0, 1, 1] * 25})
    people.assign(right=(people["label"] == 1) & (people["label"] != 0)).groupby("group").sum().to_dict("index")
    people.groupby("group")["label"].mean()


def _warm_models() -> None:
    import io

    import matplotlib.pyplot as plt
    import numpy as np
    from fairlearn.metrics import MetricFrame, selection_rate
    from sklearn.cluster import KMeans
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import confusion_matrix

    for name in ("ensemble", "model_selection", "pipeline", "preprocessing", "tree"):
        import_module(f"sklearn.{name}")
    for name in ("fairlearn.postprocessing", "fairlearn.reductions", "pandas.plotting._matplotlib"):
        import_module(name)
    features, labels = np.arange(16.0).reshape(8, 2), np.array([0, 1] * 4)
    # scikit-learn finds its thread pools in /proc on first use, and a child cannot read /proc.
    KMeans(2, n_init=1).fit(features)
    confusion_matrix(labels, LogisticRegression().fit(features, labels).predict(features))
    MetricFrame(metrics=selection_rate, y_true=labels, y_pred=labels, sensitive_features=labels).difference()
    figure, axes = plt.subplots()
    axes.bar(["a", "b"], [1, 2], label="bars")
    plt.plot([0.5, 1.5], label="line")
    axes.legend()
    figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
    plt.close(figure)


def _rehearse_models() -> None:
    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=(1, 1))
    try:
        figure.text(0, 0, "0.123456789")  # matplotlib forgets its open fonts at a fork.
        figure.canvas.draw()
    finally:
        plt.close(figure)


@dataclass(frozen=True)
class Stack:
    """Each stack also holds those before it."""

    name: str
    libraries: tuple[str, ...]
    warm: Callable[[], None]
    rehearse: Callable[[], None] | None = None
    """For a spare child with time on its hands. It copies now the pages that its job would have to."""


STACKS = (
    Stack("plain", (), _warm_plain),
    Stack("tables", ("numpy", "pandas"), _warm_tables, _rehearse_tables),
    Stack("models", ("fairlearn", "matplotlib", "scipy", "sklearn"), _warm_models, _rehearse_models),
)
PLAIN, TABLES, MODELS = range(len(STACKS))

LIBRARIES = {library: level for level, stack in enumerate(STACKS) for library in stack.libraries}
"""The first stack that holds each library."""

DISTRIBUTIONS = ("numpy", "pandas", "scipy", "scikit-learn", "matplotlib", "fairlearn")


def library_versions() -> dict[str, str]:
    """Of all that takes part in running an answer."""
    from importlib.metadata import version  # Fork servers load this module, and do not need these.
    from platform import python_version

    return {"python": python_version(), **{name: version(name) for name in ("fairladder", *DISTRIBUTIONS)}}


def stack_for(code: str) -> int:
    """A guess from the import lines. If it is too low, the child says so and the job moves up a stack."""
    lines = re.findall(r"^[ \t]*(?:from|import)[ \t]([^#\n]*)", code, re.MULTILINE)
    return max((LIBRARIES.get(word, PLAIN) for word in re.findall(r"\w+", " ".join(lines))), default=PLAIN)
