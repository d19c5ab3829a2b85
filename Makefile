# A thin front for CMake's presets and the scripts. `make test ONLY=REGEX` and `make bench ONLY=NAME` run a part.
.PHONY: all checked races test acceptance fuzz lint format demo bench install package clean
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

# The program with ThreadSanitizer, which tests/e2e/test_races.sh builds and runs.
races: build/races/build.ninja
	cmake --build --preset races

build/races/build.ninja:
	scripts/setup.sh build
	cmake --preset races

test: checked $(if $(ONLY),,all)
	scripts/with-compiler.sh ctest --preset checked $(if $(ONLY),-R '$(ONLY)')

# The slow tests on real apps take two to three hours. `make acceptance ONLY='tune|native'` runs those whose names match.
acceptance: all checked
	scripts/setup.sh acceptance
	tests/acceptance/run.sh '$(ONLY)'

# `make fuzz ONLY=mibc SECONDS=600` gives one target ten minutes.
fuzz: build/fuzz/build.ninja
	cmake --build --preset fuzz
	tests/fuzz/run.sh $(or $(SECONDS),60) $(ONLY)

build/fuzz/build.ninja:
	scripts/setup.sh test
	scripts/setup.sh fuzz
	cmake --preset fuzz

lint: checked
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
