.PHONY: bench-record
bench:: bench-record

bench-record: build ## time recording beside expect and script, and start-up
	bash .make/bench-record.sh
