#!/usr/bin/env python3
"""Do merged counters predict IPC better than one set's, on an unseen program?

    prvfuse dataset FOLDER... --max-per-site 50 -o data.csv
    python3 predict_ipc.py data.csv

Each program in turn is held out, and a random forest learns from the others.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor

TARGET = "ipc"


def feature_sets(description: dict[str, Any]) -> dict[str, list[str]]:
    """The features of each of the first program's runs, and of their merge."""
    programs = description["programs"]
    lacking = {name for one in programs for name in one["summary"]["lacks"]}
    # The roles keep out cycles and whatever else gives the target away.
    allowed = {c["name"] for c in description["columns"]
               if c["role"] == "feature"}

    def features(counters: list[str]) -> list[str]:
        names = [name + ending for name in counters if name not in lacking
                 for ending in ("", "_per_ins")]
        return sorted(allowed.intersection(names))

    runs = programs[0]["runs"]
    sets = {Path(run["path"]).name.split(".")[0]: features(run["counters"])
            for run in runs}
    sets["merged"] = features([c for run in runs for c in run["counters"]])
    return sets


def error(train: pd.DataFrame, test: pd.DataFrame, names: list[str]) -> float:
    """The mean absolute error on the test rows. With no names, of the mean."""
    if names:
        model = RandomForestRegressor(30, min_samples_leaf=3, random_state=0)
        model.fit(train[names], train[TARGET], sample_weight=train["share"])
        predicted = model.predict(test[names])
    else:
        predicted = np.average(train[TARGET], weights=train["share"])
    misses = np.abs(predicted - test[TARGET])
    return float(np.average(misses, weights=test["share"]))


def main(table: str) -> None:
    description = json.loads(Path(table + ".description.json").read_text())
    sets: dict[str, list[str]] = {"no counter": []}
    sets.update(feature_sets(description))
    rows = pd.read_csv(table).dropna(subset=[TARGET, *sets["merged"]])
    # A row counts by the time that it stands for, and all programs alike.
    time = rows["duration_ns"] * rows.get("weight", 1)
    rows["share"] = time / time.groupby(rows["application"]).transform("sum")
    if rows["application"].nunique() < 2:
        sys.exit(f"{table} needs rows with an IPC from two programs or more.")

    errors = pd.DataFrame({
        program: {name: error(rows.drop(test.index), test, names)
                  for name, names in sets.items()}
        for program, test in rows.groupby("application")
    }).T
    errors.loc["mean"] = errors.mean()
    print("Mean absolute error of the IPC of the program that was held out:")
    print(errors.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
