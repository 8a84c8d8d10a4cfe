# Installing, packaging, and the generated parts of the docs. Included by the Makefile.

BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
ZSHDIR ?= $(DATADIR)/zsh/site-functions

DISTRIBUTED := Makefile README.md LICENSE src scenarios tests docs .ci .clang-format .clang-tidy .ruff.toml

.PHONY: install uninstall dist deb docs

# $(call generate,PATH,ARGUMENTS) installs what normlab prints.
define generate
	@$(NORMLAB) $(2) >$(BUILD)/generated
	@install -d "$$(dirname "$(DESTDIR)$(1)")"
	install -m 644 $(BUILD)/generated "$(DESTDIR)$(1)"
endef

install: $(NORMLAB) ## install under PREFIX (/usr/local); honours DESTDIR
	@install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(DATADIR)/normlab/scenarios" "$(DESTDIR)$(DATADIR)/doc/normlab/docs"
	install -m 755 $(NORMLAB) "$(DESTDIR)$(BINDIR)/normlab"
	install -m 644 scenarios/*.json "$(DESTDIR)$(DATADIR)/normlab/scenarios"
	install -m 644 README.md "$(DESTDIR)$(DATADIR)/doc/normlab"
	install -m 644 docs/*.md docs/*.svg "$(DESTDIR)$(DATADIR)/doc/normlab/docs"
	$(call generate,$(MANDIR)/man1/normlab.1,reference man)
	$(call generate,$(DATADIR)/normlab/scenario.schema.json,schema)
	$(call generate,$(DATADIR)/bash-completion/completions/normlab,completions bash)
	$(call generate,$(ZSHDIR)/_normlab,completions zsh)
	$(call generate,$(DATADIR)/fish/vendor_completions.d/normlab.fish,completions fish)

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(BINDIR)/normlab" "$(DESTDIR)$(MANDIR)/man1/normlab.1" \
	    "$(DESTDIR)$(DATADIR)/bash-completion/completions/normlab" "$(DESTDIR)$(ZSHDIR)/_normlab" \
	    "$(DESTDIR)$(DATADIR)/fish/vendor_completions.d/normlab.fish" \
	    "$(DESTDIR)$(DATADIR)/normlab/scenario.schema.json" "$(DESTDIR)$(DATADIR)/doc/normlab/README.md"
	@for file in scenarios/*.json; do rm -f "$(DESTDIR)$(DATADIR)/normlab/$$file"; done
	@for file in docs/*; do rm -f "$(DESTDIR)$(DATADIR)/doc/normlab/$$file"; done
	@for folder in normlab/scenarios normlab doc/normlab/docs doc/normlab; do \
	    rmdir "$(DESTDIR)$(DATADIR)/$$folder" 2>/dev/null || true; done

dist: ## make a source tarball that builds without git
	@rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/normlab-$(VERSION)
	@cp -R $(DISTRIBUTED) $(BUILD)/dist/normlab-$(VERSION)
	tar -czf $(BUILD)/normlab-$(VERSION).tar.gz --exclude __pycache__ -C $(BUILD)/dist normlab-$(VERSION)

deb: $(NORMLAB) ## make a Debian package
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb/debian/normlab PREFIX=/usr \
	    ZSHDIR=/usr/share/zsh/vendor-completions
	.ci/deb $(BUILD) $(VERSION)

docs: $(NORMLAB) ## regenerate the README's picture, the schema and the reference tables
	NORMLAB=$(abspath $(NORMLAB)) $(PYTHON) tests/generated_docs.py
