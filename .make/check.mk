.PHONY: test lint lint-go lint-cross lint-node lint-shell vuln

PACKAGES ?= ./...

test: ## run the tests, and say which were skipped; takes PACKAGES and TESTFLAGS
	go run ./.make/tally -timeout 20m $(TESTFLAGS) $(PACKAGES)

lint: lint-go lint-cross lint-node lint-shell ## run every linter and type checker

lint-go:
	go vet ./... ./.make/tally ./.make/table
	golangci-lint run ./... ./.make/tally ./.make/table

lint-cross:
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet ./...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet ./...

lint-node: $(NODE_MODULES)
	$(NODE_BIN)/tsc --project .node --noEmit
	$(NODE_BIN)/eslint --config .node/eslint.config.mjs --max-warnings 0 --no-error-on-unmatched-pattern .

lint-shell:
	git ls-files -z '*.sh' '*.bash' .ci/run ':!*/testdata/*' | xargs -0 shellcheck --severity warning

vuln: ## look for known vulnerabilities, if their database can be reached
	@if curl --silent --fail --max-time 10 --output /dev/null https://vuln.go.dev/index/db.json; then \
		go run golang.org/x/vuln/cmd/govulncheck@latest ./...; \
	else echo 'govulncheck skipped: its database cannot be reached'; fi
