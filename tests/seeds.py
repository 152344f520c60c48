"""Seeded tests, split between the quick set and the slow one."""

import pytest


def seeds(quick, in_all):
    """The first few run in `make test`, and the rest in `make test-slow`."""
    return [pytest.param(seed, marks=() if seed < quick else pytest.mark.slow) for seed in range(in_all)]
