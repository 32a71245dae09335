"""kojamo for Hugging Face. Importing it registers the Auto classes."""

from spacy_kojamo.core.errors import needs_extra
from spacy_kojamo.files.vectors import BUILT_IN as BUILT_IN_VECTORS

with needs_extra("hf", "hf_kojamo"):
    import transformers

    from hf_kojamo.tokenization.tokenizer import JamoTokenizer
    from hf_kojamo.translation.config import JamoMarianConfig
    from hf_kojamo.translation.model import JamoMarianModel, JamoMarianMTModel
    from hf_kojamo.translation.translator import Translator
    from hf_kojamo.vectors.model import (
        JamoVectorsConfig,
        JamoVectorsForSequenceClassification,
        JamoVectorsModel,
    )
    from hf_kojamo.vectors.tokenizer import JamoVectorsTokenizer

__all__ = [
    "BUILT_IN_VECTORS",
    "JamoMarianConfig",
    "JamoMarianMTModel",
    "JamoMarianModel",
    "JamoTokenizer",
    "JamoVectorsConfig",
    "JamoVectorsForSequenceClassification",
    "JamoVectorsModel",
    "JamoVectorsTokenizer",
    "Translator",
]

transformers.AutoConfig.register(JamoMarianConfig.model_type, JamoMarianConfig)
transformers.AutoTokenizer.register(JamoMarianConfig, JamoTokenizer)
transformers.AutoModel.register(JamoMarianConfig, JamoMarianModel)
transformers.AutoModelForSeq2SeqLM.register(JamoMarianConfig, JamoMarianMTModel)

transformers.AutoConfig.register(JamoVectorsConfig.model_type, JamoVectorsConfig)
transformers.AutoTokenizer.register(JamoVectorsConfig, JamoVectorsTokenizer)
transformers.AutoModel.register(JamoVectorsConfig, JamoVectorsModel)
transformers.AutoModelForSequenceClassification.register(
    JamoVectorsConfig, JamoVectorsForSequenceClassification
)
