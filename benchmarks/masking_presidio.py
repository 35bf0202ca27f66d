"""The peer of masking.py, run in its own environment: reads a job as JSON and writes Presidio's spans."""

import json
import sys
import time

import spacy
import tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine

# Presidio's e-mail check would otherwise download a list of domain suffixes.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)


def analyzer(language, model):
    engine = SpacyNlpEngine(models=[{"lang_code": language, "model_name": model}])
    engine.nlp = {language: spacy.load(model)}
    return BatchAnalyzerEngine(AnalyzerEngine(nlp_engine=engine, supported_languages=[language]))


def main():
    job = json.load(sys.stdin)
    analyzers = {language: analyzer(language, model) for language, model in job["models"].items()}
    answers = {}
    for name, (language, texts) in job["sets"].items():
        analyzers[language].analyze_iterator(["Ana, ana@example.com"], language)
        started = time.process_time()
        results = analyzers[language].analyze_iterator(texts, language, batch_size=128)
        seconds = time.process_time() - started
        answers[name] = {
            "seconds": seconds,
            "spans": [[(r.start, r.end) for r in found] for found in results],
        }
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    main()
