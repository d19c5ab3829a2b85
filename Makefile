# A thin front for CMake's presets and the scripts. `make test ONLY=REGEX` and `make bench ONLY=NAME` run a part.
.PHONY: all checked test lint format demo bench install package clean
PREFIX ?= /usr/local

all: build/build.ninja
	cmake --build --preset release

checked: build/checked/build.ninja
	cmake --build --preset checked

build/build.ninja:
	scripts/setup.sh build
	cmake --preset release

build/checked/build.ninja:
	scripts/setup.sh test
	cmake --preset checked

test: checked $(if $(ONLY),,all lint)
	ctest --preset checked $(if $(ONLY),-R '$(ONLY)')

lint: build/checked/build.ninja
	scripts/lint.sh

format:
	scripts/lint.sh --fix

demo: all
	cmake --build --preset release --target measure
	scripts/setup.sh demo
	samples/demo.sh

bench: all
	cmake --build --preset release --target measure
	scripts/setup.sh test
	bench/run.sh $(ONLY)

install: all
	cmake --install build --prefix "$(PREFIX)"

# `make package ONLY=linux-x64` builds for one platform.
package:
	scripts/setup.sh package
	packaging/package.sh $(ONLY)

clean:
	rm -rf build
