.PHONY: test-xterm fuzz-parser bench-parser

FUZZTIME ?= 10m

test-xterm: tools-node ## compare the screen with @xterm/headless on 10,000 generated streams
	go test ./parser/peers -count 1 -run TestAgreesWithXterm -streams 10000

fuzz-parser: ## fuzz the tokenizer, screen, parser and recording reader for FUZZTIME each
	go test ./parser/vt -run '^$$' -fuzz FuzzTokenizer -fuzztime $(FUZZTIME) -fuzzminimizetime 50x
	go test ./parser/vt -run '^$$' -fuzz FuzzTerminal -fuzztime $(FUZZTIME) -fuzzminimizetime 50x
	go test ./parser -run '^$$' -fuzz FuzzParser -fuzztime $(FUZZTIME) -fuzzminimizetime 50x
	go test ./cast -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME) -fuzzminimizetime 50x

bench:: bench-parser

bench-parser: tools-node ## measure the parser beside @xterm/headless and charmbracelet/x/vt
	go test ./parser/peers -run '^$$' -bench Peers -benchtime 1x -timeout 30m -v
