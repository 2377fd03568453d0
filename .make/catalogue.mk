.PHONY: corpus

corpus: build ## record the built-in corpus again; needs every shell, theme and integration
	.make/corpus.sh $(FLAGS)
