# `make help` lists the targets. Each part of the project keeps its own in .make/.
TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(PATH)
# With its default shell, make would look programs up on the PATH that it was started with.
SHELL := bash
ifneq ($(wildcard .tools/vscode-1.114),)
export SHELLAC_VSCODE ?= $(TOOLS)/vscode-1.114
endif

.DEFAULT_GOAL := build
.PHONY: build help bench

build: ## build ./shellac
	CGO_ENABLED=0 go build -trimpath -o shellac ./cmd/shellac

help: ## list the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 20

bench:: ## measure every speed figure beside its peer

include $(wildcard .make/*.mk)
