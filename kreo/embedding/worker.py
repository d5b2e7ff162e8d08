"""The embedder's process. It answers each JSON line on its input with one on its output."""

import json
import sys
from pathlib import Path

from kreo.embedding.classifier import Classifier
from kreo.embedding.encoder import Encoder


def serve(model: Path, tokenizer: Path, cache: Path) -> None:
    encoder = Encoder(model, tokenizer)
    classifier = None
    for line in sys.stdin.buffer:
        job = json.loads(line)
        if "texts" in job:
            answer = encoder.encode(job["texts"]).tolist()
        else:
            if classifier is None or classifier.examples != job["examples"]:
                classifier = Classifier(encoder, job["examples"], cache)
            answer = classifier.score(job["text"])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(*map(Path, sys.argv[1:]))
