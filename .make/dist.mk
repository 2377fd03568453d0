.PHONY: dist test-install

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
TARGETS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)

dist: build ## build the release archives and their checksums in dist/; takes VERSION and TARGETS
	bash .make/dist.sh $(VERSION) $(TARGETS)

test-install: ## check that go install and this machine's archive work away from the checkout, for an ordinary user
	$(MAKE) dist TARGETS=$$(go env GOOS)/$$(go env GOARCH)
	bash .make/test-install.sh
