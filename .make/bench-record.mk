.PHONY: bench-record
bench:: bench-record

bench-record: build ## time recording beside expect and script, and start-up
	bash .make/bench-record.sh

.PHONY: bench-scripts
bench:: bench-scripts

bench-scripts: ## time what our scripts add to a command, beside VS Code's
	go test ./harness -run '^$$' -bench Scripts -benchtime 1x -v
