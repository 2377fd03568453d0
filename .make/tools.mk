.PHONY: tools tools-node tools-vscode

VSCODE ?= 1.114

tools: build tools-node ## install the shells, themes, VS Code, linters and benchmark peers
	bash .make/tools.sh $$(./shellac images packages --shell all --theme all --integration all || echo failed) \
		apt:chromium apt:fonts-dejavu-core apt:expect apt:hyperfine apt:shellcheck apt:libxml2-utils apt:python3-venv apt:procps apt:mmdebstrap apt:zip \
		conda:golangci-lint=2.12 conda:actionlint vscode:$(VSCODE)
	@echo 'make finds these by itself. For your shell: source .tools/env'

tools-vscode: ## install one more VS Code: make tools-vscode VSCODE=1.99
	bash .make/tools.sh vscode:$(VSCODE)

NODE_BIN := .node/node_modules/.bin
NODE_MODULES := .node/node_modules/.package-lock.json

$(NODE_MODULES): .node/package-lock.json
	cd .node && npm ci

tools-node: $(NODE_MODULES) ## install the TypeScript toolchain, and compile into .node/out
	$(NODE_BIN)/tsc --project .node --noCheck
