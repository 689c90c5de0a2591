"""Learning intents and slots from sample sentences. Importing this loads NumPy."""

from yingda.nlu.learning.classifier import Classifier, Guess
from yingda.nlu.learning.tagger import Tagger

__all__ = ["Classifier", "Guess", "Tagger"]
