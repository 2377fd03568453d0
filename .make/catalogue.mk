.PHONY: corpus

corpus: build ## record the built-in corpus again; needs every shell, theme and integration
	.make/corpus.sh $(FLAGS)

.PHONY: docs-matrix docs-scores
EDITORS ?= $(wildcard $(TOOLS)/vscode-*)

docs-matrix: build ## run every integration, and write the table in docs/matrix.md
	bash .make/tables.sh matrix

docs-scores: build ## run every client, and write the tables in docs/scores.md; takes EDITORS
	bash .make/tables.sh scores $(EDITORS)
