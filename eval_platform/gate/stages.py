"""This package's steps of the lineage, in order."""

from eval_platform.pipeline.stage import Stage

STAGES: tuple[Stage, ...] = ()
