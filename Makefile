BIN ?= build/bin
VERSION ?= $(shell git describe --tags --always 2>/dev/null || echo dev)
VERSION := $(VERSION)
SYSTEM := $(shell go env GOOS)
EXE := $(shell go env GOEXE)
LDFLAGS := -s -w -X ropewalk/backend/control.Version=$(VERSION)
WINDOW_TAGS := desktop,production,webkit2_41
LINT_VERSION := 2.12.2
LINT := build/tools/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
FRONTEND := $(shell find frontend -name node_modules -prune -o -path frontend/dist -prune -o -name test-results -prune -o -type f -print)
WINDOW := $(if $(filter darwin,$(SYSTEM)),$(BIN)/Ropewalk.app/Contents/MacOS/ropewalk,$(BIN)/ropewalk)
TEST_BINARIES := $(BIN)/ropewalk $(BIN)/rope $(BIN)/ropewalk-sim
export ROPEWALK_BIN := $(abspath $(BIN))

# Go knows best when a binary is out of date, so the binaries are phony too.
.PHONY: build run demo test lint lint-go lint-frontend test-go test-browser test-keyboard test-window test-agents scenario bench screenshots types reference stored-data clean \
	setup-build setup-test $(TEST_BINARIES) $(BIN)/ropewalk-bridge
.NOTPARALLEL:

build: $(WINDOW) $(BIN)/rope $(BIN)/ropewalk-sim

run: $(WINDOW) $(BIN)/rope
	$(WINDOW)

demo: build
	ROPEWALK_HOME="$$(build/sample/prepare.sh build/demo)" && export ROPEWALK_HOME && $(WINDOW)

test: lint test-go test-browser test-window

lint: lint-go lint-frontend

lint-go: setup-build $(LINT)
	$(LINT) run

# This compiles everything twice more, so it runs on demand.
.PHONY: vet-systems
vet-systems:
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet . ./app/... ./backend/...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet -tags desktop,production . ./app/... ./backend/...

lint-frontend: frontend/node_modules/.package-lock.json
	cd frontend && npm run lint && npm run typecheck

test-go: setup-test
	go test -v -parallel 6 -timeout 20m ./app/... ./backend/...

test-browser test-keyboard: test-%: setup-test frontend/dist/index.html $(BIN)/rope $(BIN)/ropewalk-sim $(BIN)/ropewalk-bridge
	cd frontend && npm run test:$*

test-window: setup-test $(TEST_BINARIES)
ifeq ($(SYSTEM),linux)
	go test -v -count=1 -tags window ./backend/e2e/window
else
	@echo "The window tests need Linux."
endif

test-agents: setup-test
	go test -v -count=1 -timeout 30m -tags agents ./backend/e2e/agents/... ./backend/sim/linear
	ROPEWALK_REAL_AGENTS=1 go test -v -count=1 -timeout 30m ./backend/e2e/scenarios -run '^TestScenario$$/^real-'

scenario:
	@test -f "backend/e2e/scenarios/testdata/$(NAME).txtar" || { \
		echo "There is no scenario named '$(NAME)'. Run make scenario NAME=x with one of:"; \
		ls backend/e2e/scenarios/testdata | sed -n 's/\(.*\)\.txtar$$/  \1/p'; exit 1; } >&2
	@build/setup.sh test
	go test -v -count=1 -timeout 20m ./backend/e2e/scenarios -run '^TestScenario$$/^$(NAME)$$'

# make test runs only the seeds. ONLY picks tests by name, and TIME is how long each is fuzzed.
.PHONY: fuzz
fuzz:
	build/fuzz.sh '$(or $(ONLY),.)' $(or $(TIME),30s)

# Only the results go to standard output.
bench:
	@$(MAKE) --no-print-directory setup-test $(TEST_BINARIES) >&2
	@go build -tags $(WINDOW_TAGS) -ldflags '-s -w' -o $(BIN)/ropewalk-floor ./app/floor
	@go run ./backend/bench $(ONLY)

screenshots: setup-test $(TEST_BINARIES)
	go test -count=1 -tags window ./backend/e2e/window -run TestDemo -pictures "$(CURDIR)/docs/images"

types:
	go run ./backend/cmd/ropewalk-types

reference:
	go test ./backend/cmd/rope ./backend/config -run TestReference -update

stored-data: setup-test
	go test -count=1 ./backend/e2e/scenarios -run TestStoredData -store '$(or $(NAME),$(error Name the version, as in make stored-data NAME=0.2))'

clean:
	rm -rf build/bin build/demo frontend/dist/*

setup-build setup-test: setup-%:
	@build/setup.sh $*

$(BIN)/ropewalk: setup-build frontend/dist/index.html
	go build -tags $(WINDOW_TAGS) -ldflags '$(LDFLAGS)$(if $(EXE), -H windowsgui)' -o $@$(EXE) .

$(BIN)/rope $(BIN)/ropewalk-sim: $(BIN)/%:
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o $@$(EXE) ./backend/cmd/$*

$(BIN)/ropewalk-bridge:
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o $@$(EXE) ./backend/e2e/bridge

# macOS shows notifications only for a signed bundle.
$(BIN)/Ropewalk.app/Contents/MacOS/ropewalk: $(BIN)/ropewalk
	mkdir -p $(@D) $(@D)/../Resources
	rm -f $@ && cp $< $@
	cp build/darwin/Info.plist $(@D)/..
	sips -s format icns app/icon.png --out $(@D)/../Resources/iconfile.icns
	codesign --force --sign - $(BIN)/Ropewalk.app

frontend/dist/index.html: frontend/node_modules/.package-lock.json $(FRONTEND)
	cd frontend && npm run build

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci

$(LINT):
	{ command -v micromamba && micromamba create -qy -p $(abspath $(@D)/..) --override-channels -c conda-forge golangci-lint=$(LINT_VERSION); } || \
		GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
