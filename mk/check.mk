# The targets that first install what they lack: the demo, the specs and the linters. Each then
# starts make afresh, since this one looked for the libraries before they were there.

WANTED_RUNTIMES := $(if $(filter file,$(origin RUNTIMES)),lua5.4 luajit,$(RUNTIMES))
NEED = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' sh scripts/need-packages core render $(WANTED_RUNTIMES)

## SPECS: arguments for busted, such as spec/unit/stage/fade_spec.lua (all of spec/)
run_specs = CC='$(CC)' sh scripts/run-specs $(1) '$(2)' '$(WANTED_RUNTIMES)' $(SPECS)

SPEC_NEEDS := busted fonts love screen xdotool zip ffmpeg parallel opencl git luarocks unzip
SANITIZED := WERROR=1 BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g' \
  SANITIZE=address,undefined,float-cast-overflow

.PHONY: demo test sanitize lint format
demo: ## install what is missing, and write build/demo.gif
	@$(NEED)
	@echo 'anim: building and rendering the demo'
	@$(MAKE) $(AFRESH) demo-gif

test: ## install what is missing, and run the specs in every configuration
	@$(NEED) $(SPEC_NEEDS)
	@echo 'anim: building'
	@$(MAKE) $(AFRESH) WERROR=1 core lib render host
	@$(call run_specs,all,$(BUILD))

sanitize: ## the same under AddressSanitizer and UBSan (needs GCC)
	@$(NEED) busted fonts
	@echo 'anim: building with the sanitizers'
	@$(MAKE) $(AFRESH) $(SANITIZED) core render host
	@$(call run_specs,sanitized,$(BUILD)/sanitize)

lint: ## install the linters if they are missing, and run them
	@$(NEED) linters
	@sh scripts/need-linters
	@$(MAKE) $(AFRESH) -k WERROR=1 linters
	@echo 'anim: the linters found nothing'

CODE_FOLDERS := $(wildcard src lua spec bench examples scripts)
C_FILES = $(shell find $(CODE_FOLDERS) -name '*.[ch]')
WITH_TOOLS := PATH="$(CURDIR)/.tools/bin:$$PATH"

format: ## lay out the code as the linters want them
	@sh scripts/need-packages clang-format
	@sh scripts/need-linters
	@clang-format -i $(C_FILES)
	@$(WITH_TOOLS) stylua $(CODE_FOLDERS)
	@export $(WITH_TOOLS); ! command -v biome >/dev/null || biome check --write

.PHONY: linters lint-layout lint-luacheck lint-types lint-javascript lint-workflows lint-tidy
linters: lint-layout lint-luacheck lint-types lint-javascript lint-workflows lint-tidy

lint-layout:
	@status=0; clang-format --dry-run --Werror $(C_FILES) || status=1; \
	  $(WITH_TOOLS) stylua --check $(CODE_FOLDERS) && exit $$status

lint-luacheck:
	@$(call quietly,luacheck --quiet --no-color $(CODE_FOLDERS))

lint-types:
	@export $(WITH_TOOLS); if command -v lua-language-server >/dev/null; then \
	  $(call quietly,lua-language-server --check=. --checklevel=Warning --logpath=$(BUILD)/lint/types); \
	else \
	  echo 'anim: TYPES NOT CHECKED: put lua-language-server or micromamba on PATH' >&2; \
	fi

lint-javascript:
	@export $(WITH_TOOLS); if command -v biome >/dev/null; then \
	  $(call quietly,biome check --error-on-warnings --colors=off); \
	else \
	  echo 'anim: JAVASCRIPT NOT CHECKED: put biome or micromamba on PATH' >&2; \
	fi

lint-workflows:
	@export $(WITH_TOOLS); if command -v actionlint >/dev/null; then \
	  actionlint .github/workflows/*.yml; \
	else \
	  echo 'anim: WORKFLOWS NOT CHECKED: put actionlint or micromamba on PATH' >&2; \
	fi

# Shows a command's output only if it fails, less progress bars and the analyser's long trails.
quietly = output=$$($(1) 2>&1) || { printf '%s\n' "$$output" | tr '\r' '\n' | \
  grep -Ev '^ *$$|^[>=]+ [0-9]+/|^Initializing|: note: | warnings generated'; exit 1; }

# clang-tidy is slow, so each source that passes leaves a mark. The mark depends on the source's
# object, and through that on its headers.
TIDY_RUNTIME := $(firstword $(RUNTIMES))
TIDY_SOURCES := $(BIND_SOURCES) $(RENDER_SOURCES) $(wildcard bench/support/*.c spec/support/*.c spec/support/*/*.c)
TIDY_OBJECTS := $(CORE_OBJECTS) $(TIDY_SOURCES:%.c=$(BUILD)/obj/$(TIDY_RUNTIME)/%.o)
TIDY_FLAGS = $(ANIM_CFLAGS) $(RENDER_CFLAGS) $(call lua_cflags,$(TIDY_RUNTIME))

lint-tidy: $(TIDY_OBJECTS) $(TIDY_OBJECTS:%.o=%.tidy)

# $(call tidy_rule,OBJECT_FOLDER,SOURCE_FOLDER,FLAGS)
define tidy_rule
$(BUILD)/obj/$(1)/%.tidy: $(2)%.c $(BUILD)/obj/$(1)/%.o .clang-tidy
	@$$(call quietly,clang-tidy --quiet $$< -- $$(TIDY_FLAGS) -fno-caret-diagnostics $(3))
	@touch $$@
endef
$(eval $(call tidy_rule,core,src/core/))
$(eval $(call tidy_rule,$(TIDY_RUNTIME),))
$(foreach isa,$(ISAS),$(eval $(call tidy_rule,simd/$(isa),src/simd/,$(ISA_FLAGS_$(isa)))))
