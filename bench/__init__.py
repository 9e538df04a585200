"""Benchmarks. Run them with `./dev bench`; to add some, write a file `bench_TOPIC.py` here."""
