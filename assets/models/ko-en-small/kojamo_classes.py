from hf_kojamo import *  # noqa: F403
