.PHONY: bench-docker
bench:: bench-docker

bench-docker: build ## time a matrix on the host and in a container
	bash .make/bench-docker.sh
