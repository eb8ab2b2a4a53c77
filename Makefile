# A thin front for premake5.lua.
#   make [CONFIG=release|debug|sanitize] [CC=clang] [TARGETS="riposte test_arena"]
#   make bench [ONLY=crowd]
#   make install [PREFIX=/usr/local] [DESTDIR=]; make uninstall; make package
#   make fuzz [FUZZ=content|recording|packet] [SECONDS=600]
CONFIG ?= release
FUZZ ?= content
SECONDS ?= 600
PREFIX ?= /usr/local
TARGETS ?= riposte
JOBS ?= $(shell nproc)
PREFIX_OF_BUILD := $(if $(findstring clang,$(CC)),clang-)$(if $(findstring aarch64,$(CC)),arm64-)
BUILD := build/$(PREFIX_OF_BUILD)$(CONFIG)
LAUNCHER := build/$(PREFIX_OF_BUILD)make/play
PREMAKE := $(if $(shell command -v premake5),premake5,premake4 --file=premake5.lua)

.PHONY: build play install uninstall package test test-debugger test-variants bench fuzz lint format references clean

# When a source file has moved or gone, its object must leave its library, and the --eval keeps the
# old list of dependencies from asking for it.
build:
	@tools/setup.sh play
	@$(MAKE) -s $(LAUNCHER)
	@tools/embed.sh build/embedded_files.c
	@mkdir -p $(BUILD) && find runtime tests -name '*.c' | sort >$(BUILD)/sources.new
	@cd $(BUILD) && { cmp -s sources.new sources || rm -f ./*.a; } && mv sources.new sources
	@$(PREMAKE) $(if $(PREFIX_OF_BUILD),--prefix=$(PREFIX_OF_BUILD)) gmake >/dev/null
	@$(MAKE) --no-print-directory -rs -j$(JOBS) -C build/$(PREFIX_OF_BUILD)make \
		--eval='%.c: ;' config=$(CONFIG) CC="$(CC)" CXX="$(CC)" $(TARGETS) >/dev/null

# An exported game's `play`. It is built into the program, and is the same in every CONFIG.
$(LAUNCHER): launcher/play.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -D_GNU_SOURCE -Os -s -Wall -Wextra -Werror -o $@ $< -ldl

play: build
	@$(BUILD)/riposte play $(ARGS)

# A shell leaves the tilde of PREFIX=~/.local for us.
DESTINATION = $(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(subst ~,$(HOME),$(PREFIX)),$(PREFIX))

install: build
	@tools/install.sh $(BUILD)/riposte "$(DESTINATION)"
	@echo "Installed $(DESTINATION)/bin/riposte"

uninstall:
	rm -rf "$(DESTINATION)/bin/riposte" "$(DESTINATION)/share/doc/riposte"

package: build
	@tools/setup.sh package
	@tools/package.sh $(BUILD)/riposte build
	@tools/package_extension.sh $(BUILD)/riposte build/riposte.vsix && echo build/riposte.vsix

test:
	@tools/setup.sh play test package
	@tools/test.sh release

test-debugger: build
	@tools/setup.sh test
	@modules=$$(tools/node_packages.sh) && NODE_PATH=$$modules timeout 600 node --test tests/debugger/*.test.js

test-variants:
	@tools/setup.sh play test variants
	@tools/test.sh variants
	@tools/test_arm64.sh

bench:
	@tools/setup.sh play test
	@$(MAKE) -s TARGETS="riposte $(basename $(notdir $(wildcard tests/bench/*.c)))"
	@python3 -B tools/bench.py $(ONLY)

fuzz:
	@tools/setup.sh play fuzz
	@$(MAKE) -s CC=clang CONFIG=fuzz TARGETS=fuzz_$(FUZZ)
	@mkdir -p build/corpus/$(FUZZ)
	build/clang-fuzz/fuzz_$(FUZZ) -max_total_time=$(SECONDS) -max_len=262144 -len_control=0 \
		-timeout=20 -detect_leaks=0 -malloc_limit_mb=2100 -artifact_prefix=build/ build/corpus/$(FUZZ)

lint:
	@tools/setup.sh play test lint
	@tools/lint.sh

references:
	@tools/setup.sh play test
	@$(MAKE) -s TARGETS="test_fields test_content_describe"
	@RIPOSTE_UPDATE=1 $(BUILD)/test_fields >/dev/null
	@RIPOSTE_UPDATE=1 $(BUILD)/test_content_describe >/dev/null
	@python3 -B tools/lua_reference.py

format:
	@clang-format -i $$(find runtime launcher tests -name '*.[ch]' -o -name '*.cpp')

clean:
	rm -rf build
