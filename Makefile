BIN ?= build/bin
# The tag v1.2.3 is version 1.2.3, and five commits later it is 1.2.3+5.gCOMMIT. Before any tag it is 0.0.0+gCOMMIT.
VERSION ?= $(or $(shell git describe --tags --match 'v[0-9]*' --always 2>/dev/null | \
	sed -E 's/^[0-9a-f]+$$/0.0.0+g&/; s/^v//; s/-([0-9]+)-g/+\1.g/'),0.0.0)
export VERSION := $(VERSION)
SYSTEM := $(shell go env GOOS)
EXE := $(shell go env GOEXE)
export LINK_FLAGS := -s -w -X ropewalk/backend/control.Version=$(VERSION)
WINDOW_TAGS := desktop,production,webkit2_41
LINT := build/tools/golangci-lint-2.12.2/bin/golangci-lint
ACTIONLINT := build/tools/actionlint-1.7.12/bin/actionlint
RESVG := build/tools/resvg-0.47.0/bin/resvg
export NFPM := build/tools/nfpm-2.48.0/bin/nfpm
export WINRES := build/tools/go-winres-0.3.3/bin/go-winres
FRONTEND := $(shell find frontend -name node_modules -prune -o -path frontend/dist -prune -o -name test-results -prune -o -type f -print)
WINDOW := $(if $(filter darwin,$(SYSTEM)),$(BIN)/Ropewalk.app/Contents/MacOS/ropewalk,$(BIN)/ropewalk)
TEST_BINARIES := $(BIN)/ropewalk $(BIN)/rope $(BIN)/ropewalk-sim
export ROPEWALK_BIN := $(abspath $(BIN))

# Go knows best when a binary is out of date, so the binaries are phony too.
.PHONY: build run demo test lint lint-go lint-frontend test-go test-browser test-keyboard test-window test-agents scenario bench screenshots types reference stored-data clean \
	install uninstall package package-linux package-darwin package-windows icons lint-workflows \
	setup-build setup-test setup-package $(TEST_BINARIES) $(BIN)/ropewalk-bridge
.NOTPARALLEL:

build: $(WINDOW) $(BIN)/rope $(BIN)/ropewalk-sim

run: $(WINDOW) $(BIN)/rope
	$(WINDOW)

demo: build
	ROPEWALK_HOME="$$(build/sample/prepare.sh build/demo)" && export ROPEWALK_HOME && $(WINDOW)

install: $(WINDOW) $(BIN)/rope
ifeq ($(SYSTEM),windows)
	$(error On Windows, put build/bin on your PATH)
endif
	@build/package.sh install

uninstall:
	@build/install.sh --uninstall

package: $(if $(filter linux,$(SYSTEM)),package-linux package-windows,package-$(SYSTEM))
	@ls build/dist

package-linux: $(NFPM) $(WINDOW) $(BIN)/rope
package-darwin: $(WINDOW) $(BIN)/rope
package-windows: setup-package $(WINRES) frontend/dist/index.html
package-linux package-darwin package-windows: package-%:
	build/package.sh $*

icons: $(RESVG)
	$(RESVG) -w 1024 build/icon.svg build/appicon.png
	$(RESVG) -w 256 build/icon.svg app/icon.png

test: lint test-go test-browser test-window

lint: lint-go lint-frontend lint-workflows

lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml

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

.PHONY: pictures
pictures: setup-test frontend/dist/index.html $(BIN)/rope $(BIN)/ropewalk-sim $(BIN)/ropewalk-bridge
	rm -rf build/pictures
	cd frontend && ROPEWALK_PICTURES=$(CURDIR)/build/pictures npx playwright test --grep-invert 'by keyboard'

test-window: setup-test $(TEST_BINARIES)
ifeq ($(SYSTEM),linux)
	go test -v -count=1 -tags window ./backend/e2e/window
else
	@echo "The window tests need Linux."
endif

test-agents: setup-test
	go test -v -count=1 -timeout 30m -tags agents ./backend/e2e/agents/... ./backend/sim/linear
	ROPEWALK_REAL_AGENTS=1 go test -v -count=1 -timeout 30m ./backend/e2e/scenarios -run '^TestScenario$$/^real-'

# A scenario's further parts, NAME.PART.txtar, run beside it.
scenario:
	@test -f "backend/e2e/scenarios/testdata/$(NAME).txtar" || { \
		echo "There is no scenario named '$(NAME)'. Run make scenario NAME=x with one of:"; \
		ls backend/e2e/scenarios/testdata | sed -n 's/\(.*\)\.txtar$$/  \1/p'; exit 1; } >&2
	@build/setup.sh test
	go test -v -count=1 -timeout 3h ./backend/e2e/scenarios -run '^TestScenario$$/^$(NAME)($$|\.)'

# make test runs the first thousand of seed 1.
.PHONY: histories test-race
histories:
	go test -v -count=1 -timeout 0 ./backend/engine -run TestRandomHistories \
		-rapid.checks $(or $(COUNT),100000) -rapid.seed $(or $(SEED),1) $(if $(EVENTS),-rapid.steps $(EVENTS))

# The race detector's own memory passes the caps of the limits and big-diff scenarios.
test-race: setup-test
	RAPID_CHECKS=100 go test -race -timeout 30m $$(go list ./app/... ./backend/... | grep -v /e2e/scenarios)
	go test -count=1 -timeout 2h ./backend/e2e/scenarios -run '^TestScenario$$' -skip '/^(limits|big-diff)$$' -races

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
	rm -rf build/bin build/demo build/dist build/pictures frontend/dist/*

setup-build setup-test setup-package: setup-%:
	@build/setup.sh $*

$(BIN)/ropewalk: setup-build frontend/dist/index.html
	go build -tags $(WINDOW_TAGS) -ldflags '$(LINK_FLAGS)$(if $(EXE), -H windowsgui)' -o $@$(EXE) .

$(BIN)/rope $(BIN)/ropewalk-sim: $(BIN)/%:
	CGO_ENABLED=0 go build -ldflags '$(LINK_FLAGS)' -o $@$(EXE) ./backend/cmd/$*

$(BIN)/ropewalk-bridge:
	CGO_ENABLED=0 go build -ldflags '$(LINK_FLAGS)' -o $@$(EXE) ./backend/e2e/bridge

$(BIN)/Ropewalk.app/Contents/MacOS/ropewalk: $(BIN)/ropewalk $(BIN)/rope
	build/darwin/bundle.sh

frontend/dist/index.html: frontend/node_modules/.package-lock.json $(FRONTEND)
	cd frontend && npm run build

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci

# A tool's folder names its version. It comes from conda-forge where that is at hand, and is otherwise built from PACKAGE.
$(LINT): PACKAGE := github.com/golangci/golangci-lint/v2/cmd/golangci-lint
$(ACTIONLINT): PACKAGE := github.com/rhysd/actionlint/cmd/actionlint
$(NFPM): PACKAGE := github.com/goreleaser/nfpm/v2/cmd/nfpm
$(WINRES): PACKAGE := github.com/tc-hib/go-winres
TOOL_VERSION = $(patsubst build/tools/$(@F)-%/bin,%,$(@D))
FROM_CONDA = micromamba create -qy -p $(abspath $(@D)/..) --override-channels -c conda-forge $(@F)=$(TOOL_VERSION)
FROM_SOURCE = GOBIN=$(abspath $(@D)) go install $(PACKAGE)@v$(TOOL_VERSION)

$(LINT) $(ACTIONLINT):
	{ command -v micromamba && $(FROM_CONDA); } || $(FROM_SOURCE)

$(NFPM) $(WINRES):
	$(FROM_SOURCE)

$(RESVG):
	$(FROM_CONDA)
