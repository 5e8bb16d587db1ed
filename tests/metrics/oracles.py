"""Random inputs, and what scikit-learn, SciPy or plain counting makes of them.

Each function yields pairs of given values and expected values.
"""

import math

import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier


def _labels(rng, classes=2):
    """Actual and predicted labels in which every cell of the matrix occurs."""
    counts = rng.integers(1, 25, classes**2)
    return np.divmod(rng.permutation(np.repeat(np.arange(classes**2), counts)), classes)


def _rates(actual, predicted, beta):
    tn, fp, fn, tp = metrics.confusion_matrix(actual, predicted).ravel()
    precision, recall, fbeta, support = metrics.precision_recall_fscore_support(actual, predicted, beta=beta)
    return {
        "tp": tp, "fp": fp, "fn": fn, "tn": tn,
        "precision": precision[1], "npv": precision[0], "recall": recall[1], "specificity": recall[0],
        "fnr": 1 - recall[1], "fpr": 1 - recall[0], "fbeta": fbeta[1],
        "f1": metrics.f1_score(actual, predicted),
        "positives": support[1], "negatives": support[0],
        "youden_j": metrics.balanced_accuracy_score(actual, predicted, adjusted=True),
    }  # fmt: skip


def _summaries(actual, predicted):
    return {
        "n": len(actual),
        "accuracy": metrics.accuracy_score(actual, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(actual, predicted),
        "mcc": metrics.matthews_corrcoef(actual, predicted),
        "kappa": metrics.cohen_kappa_score(actual, predicted),
        "chance_agreement": (actual[:, None] == predicted).mean(),
        "baseline": stats.mode(actual).count / len(actual),
    }


def two_classes(rng):
    (actual, predicted), beta = _labels(rng), rng.uniform(0.2, 4)
    extra = {"beta": beta, "cost_fp": rng.uniform(1, 9), "cost_fn": rng.uniform(1, 9)}
    expected = _rates(actual, predicted, beta) | _summaries(actual, predicted)
    expected |= {
        "prevalence": actual.mean(),
        "margins": math.prod(np.bincount(actual)) * math.prod(np.bincount(predicted)),
        "total_cost": np.where(actual, extra["cost_fn"], extra["cost_fp"])[actual != predicted].sum(),
        "cost_threshold": np.roots([extra["cost_fn"] + extra["cost_fp"], -extra["cost_fp"]])[0],
    }
    yield {"actual": actual, "predicted": predicted} | extra, expected
    yield {cell: expected[cell] for cell in ("tp", "fp", "fn", "tn")} | extra, expected
    shares = metrics.confusion_matrix(actual, predicted, normalize="all").ravel()
    yield (
        {name: expected[name] for name in ("recall", "specificity", "prevalence")},
        {name: expected[name] for name in ("precision", "npv", "fpr", "fnr", "f1")}
        | dict(zip(("true_clears", "false_alarms", "false_clears", "true_alarms"), shares, strict=True)),
    )


def many_classes(rng):
    classes, beta = int(rng.integers(3, 6)), rng.uniform(0.2, 4)
    actual, predicted = _labels(rng, classes)
    given = {"matrix": metrics.confusion_matrix(actual, predicted), "beta": beta}
    each = [_rates(actual == label, predicted == label, beta) for label in range(classes)]
    expected = {name: [rates[name] for rates in each] for name in each[0]} | _summaries(actual, predicted)
    support, totals = np.bincount(actual), np.bincount(predicted)
    for average, weights in (("macro", None), ("weighted", support)):
        found = metrics.precision_recall_fscore_support(actual, predicted, beta=beta, average=average)
        expected |= {
            f"{average}_precision": found[0],
            f"{average}_recall": found[1],
            f"{average}_fbeta": found[2],
            f"{average}_f1": metrics.f1_score(actual, predicted, average=average),
            f"{average}_specificity": np.average(expected["specificity"], weights=weights),
        }
    right = (actual == predicted).sum()
    expected |= {
        "micro_f1": metrics.f1_score(actual, predicted, average="micro"),
        "support": support, "actual_totals": support, "predicted_totals": totals,
        "matrix_total": len(actual), "correct": right,
        "pooled_tp": right, "pooled_fp": len(actual) - right, "pooled_fn": len(actual) - right,
        "overlap": (actual[:, None] == predicted).sum(),
        "actual_mix": (actual[:, None] != actual).sum(),
        "predicted_mix": (predicted[:, None] != predicted).sum(),
    }  # fmt: skip
    yield given, expected
    one = int(rng.integers(classes))
    yield (
        given | {"class": one + 1},
        each[one],
    )


def scores(rng):
    actual = _labels(rng)[0]
    score = np.round(
        rng.uniform(0.05, 0.75, len(actual)) + 0.2 * actual, int(rng.integers(2, 4))
    )  # with ties
    positives, negatives = (np.sort(score[actual == label])[::-1] for label in (1, 0))
    fpr, tpr, cutoffs = metrics.roc_curve(actual, score, drop_intermediate=False)
    beaten, tied = (positives[:, None] > negatives).sum(1), (positives[:, None] == negatives).sum(1)
    yield {"actual": actual, "score": score}, {
        "auc": metrics.roc_auc_score(actual, score),
        "average_precision": metrics.average_precision_score(actual, score),
        "log_loss": metrics.log_loss(actual, score),
        "brier": metrics.brier_score_loss(actual, score),
        "true_probability": stats.bernoulli.pmf(actual, score),
        "cutoffs": cutoffs[1:], "curve_fpr": fpr[1:], "curve_recall": tpr[1:],
        "curve_precision": metrics.precision_recall_curve(actual, score)[0][-2::-1],
        "positive_scores": positives, "negative_scores": negatives,
        "wins": beaten.sum(), "ties": tied.sum(),
        "pairs": len(positives) * len(negatives),
        "positives_above": [actual[score >= limit].sum() for limit in positives],
        "cases_above": [(score >= limit).sum() for limit in positives],
        "precision_at_positives": [actual[score >= limit].mean() for limit in positives],
    }  # fmt: skip
    threshold = np.sort(score)[len(score) // 2]
    yield (
        {"actual": actual, "score": score, "threshold": threshold, "beta": 2},
        _rates(actual, score >= threshold, 2),
    )


def splits(rng):
    side, label = _labels(rng, 3)
    side = side > 0
    children = [np.bincount(label[side == value]) for value in (False, True)]
    parent, sizes = np.bincount(label), np.bincount(side)
    for name, gain in (("gini", "gini_gain"), ("entropy", "information_gain")):
        tree = DecisionTreeClassifier(criterion=name, max_depth=1).fit(side[:, None], label).tree_
        yield {"counts": parent}, {name: tree.impurity[0], "class_shares": tree.value[0, 0]}
        fall = tree.compute_feature_importances(normalize=False)[0]
        yield {"children": children}, {
            f"parent_{name}": tree.impurity[0], f"child_{name}": tree.impurity[1:],
            f"{name}_weighted": tree.impurity[0] - fall, gain: fall,
            "sizes": sizes, "parent_counts": parent,
        }  # fmt: skip


def regression(rng):
    n, k = int(rng.integers(8, 60)), int(rng.integers(1, 5))
    features = rng.normal(size=(n, k))
    actual = 50 + features.sum(1) + rng.normal(size=n)
    predicted = actual + rng.normal(rng.normal(), rng.uniform(0.1, 4), n)
    correlation = stats.pearsonr(actual, predicted).statistic
    spreads = np.cov(actual, predicted, ddof=0) * n
    yield {"actual": actual, "predicted": predicted}, {
        "sse": metrics.mean_squared_error(actual, predicted) * n,
        "mse": metrics.mean_squared_error(actual, predicted),
        "rmse": metrics.root_mean_squared_error(actual, predicted),
        "mae": metrics.mean_absolute_error(actual, predicted),
        "mape": metrics.mean_absolute_percentage_error(actual, predicted),
        "r2": metrics.r2_score(actual, predicted),
        "correlation": correlation, "r2_corr": correlation**2,
        "sst": spreads[0, 0], "predicted_spread": spreads[1, 1], "co_spread": spreads[0, 1],
        "residuals": actual - predicted, "actual_mean": actual.mean(), "predicted_mean": predicted.mean(),
    }  # fmt: skip
    # Adjusted R² compares two unbiased estimates of variance.
    fitted = LinearRegression().fit(features, actual).predict(features)
    adjusted = 1 - np.var(actual - fitted, ddof=k + 1) / np.var(actual, ddof=1)
    yield {"actual": actual, "predicted": fitted, "k": k}, {"adj_r2": adjusted}


def _limits(kind, interval):
    low, high = interval
    return {f"{kind}_low": low, f"{kind}_high": high, f"{kind}_margin": (high - low) / 2}


def means(rng):
    sample, level = rng.normal(20, 4, int(2 + 10 ** rng.uniform(0, 3.5))), rng.uniform(0.5, 0.999)
    n, sd, margin = len(sample), stats.tstd(sample), rng.uniform(0.3, 2)
    sizes = np.arange(1, 100_000)
    z = stats.norm.isf((1 - level) / 2)
    yield {"sample": sample, "level": level, "margin": margin}, {
        "n": n, "mean": sample.mean(), "sd": sd, "se": stats.sem(sample),
        "z_critical": z, "t_critical": stats.t.isf((1 - level) / 2, n - 1),
        "sample_size_mean": sizes[z * sd / np.sqrt(sizes) <= margin][0],
        **_limits("t", stats.ttest_1samp(sample, 0).confidence_interval(level)),
        **_limits("z", stats.norm.interval(level, sample.mean(), stats.sem(sample))),
    }  # fmt: skip


def proportions(rng):
    n, level, margin = int(rng.integers(5, 2000)), rng.uniform(0.5, 0.999), rng.uniform(0.01, 0.1)
    successes = int(rng.integers(1, n))
    share, z = successes / n, stats.norm.isf((1 - level) / 2)
    error = stats.binom.std(n, share) / n
    wilson = stats.binomtest(successes, n).proportion_ci(level, method="wilson")
    sizes = np.arange(1, 100_000)
    yield {"successes": successes, "n": n, "level": level, "margin": margin}, {
        "proportion": share, "proportion_se": error,
        "wilson_centre": np.mean(wilson), "wilson_divisor": (n + z * z) / n,
        "sample_size_proportion": sizes[z * stats.bernoulli.std(share) / np.sqrt(sizes) <= margin][0],
        **_limits("wald", stats.norm.interval(level, share, error)),
        **_limits("wilson", wilson),
    }  # fmt: skip


ORACLES = (two_classes, many_classes, scores, splits, regression, means, proportions)
