"""Fit a `Network` so that the softmax over each word's candidates favours the right one."""

import numpy as np
from scipy.optimize import minimize

from spacy_kojamo.sinko.choice import Candidates, Network


def fit_network(
    inputs: np.ndarray, candidates: Candidates, wanted: np.ndarray, units: int, penalty: float
) -> Network:
    """`wanted` is, per candidate, the weight of the examples in which it was right."""
    size = inputs.shape[1]
    totals = np.add.reduceat(wanted, candidates.starts)[candidates.target]
    scale = wanted.sum()

    def unpack(numbers: np.ndarray) -> Network:
        numbers = numbers.astype(np.float32)
        return Network(numbers[: -units - size].reshape(-1, units), numbers[-units - size :])

    def loss(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        network = unpack(numbers)
        hidden = np.tanh(inputs @ network.hidden[:-1] + network.hidden[-1])
        scores = hidden @ network.output[:units] + inputs @ network.output[units:]
        log_shares = candidates.log_softmax(scores.astype(np.float64))
        error = (totals * np.exp(log_shares) - wanted).astype(np.float32)
        back = error[:, None] * network.output[:units] * (1 - hidden**2)
        slope = np.concatenate(
            ((inputs.T @ back).ravel(), back.sum(0), error @ hidden, error @ inputs)
        )
        cost = -wanted @ log_shares + penalty / 2 * numbers @ numbers
        return cost / scale, (slope + penalty * numbers) / scale

    start = np.random.default_rng(0).normal(0, 0.1, (size + 2) * units + size)
    return unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x)
