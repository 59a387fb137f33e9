# build/package.sh runs nfpm inside the folder that it has laid out.
name: ropewalk
version: ${VERSION}
version_schema: none
arch: ${ARCH}
section: devel
priority: optional
maintainer: Ropewalk
description: |
  board on which coding agents plan, build and review tickets
  Drop drafts on the board, press Play Loop and walk away. The coding agents
  that you already use work on each one in a sandboxed git worktree, and you
  come back to pull requests that carry proof.
  This package holds the desktop app, ropewalk, and its command line, rope.
depends:
  - libc6 (>= ${GLIBC})
  - libgtk-3-0t64 | libgtk-3-0
  - libwebkit2gtk-4.1-0
  - git (>= 1:2.38)
  - bubblewrap
recommends:
  - xdg-utils
suggests:
  - gh
  - git-lfs
  - npm
contents:
  - {src: bin/, dst: /usr/bin}
  - {src: share/applications/, dst: /usr/share/applications}
  - {src: share/icons/, dst: /usr/share/icons}
  - {src: share/doc/, dst: /usr/share/doc}
  - {src: share/bash-completion/, dst: /usr/share/bash-completion}
  - {src: share/fish/, dst: /usr/share/fish}
  - {src: share/zsh/site-functions/, dst: /usr/share/zsh/vendor-completions}
