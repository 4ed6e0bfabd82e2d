name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - name: Build from the package alone
        run: cargo package --locked --no-default-features

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The older system, so that the binary runs with an older C library.
          - { os: ubuntu-22.04, name: linux-x86_64, binary: petit }
          - { os: macos-latest, name: macos-arm64, binary: petit }
          - { os: windows-latest, name: windows-x86_64, binary: petit.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install what the window, speaker and QR tests drive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends \
            libasound2 libxcursor1 libxkbcommon0 x11-xkb-utils xdotool xvfb zbar-tools
      - name: Test
        # With CI set, a test that lacks other people's programs fails. Here it is skipped.
        run: |
          unset CI
          cargo test --locked
      - run: cargo build --locked --release
        env:
          # Users then need no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - name: Run the binary from an empty folder, and pack it
        env:
          NAME: petit-${{ matrix.name }}
          BINARY: ${{ matrix.binary }}
        run: |
          mkdir "$NAME"
          cp "target/release/$BINARY" "$NAME"
          (cd "$NAME" && "./$BINARY" run ROTATE --headless --frames 120 --text -)
          cp -r LICENSE README*.md docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "$NAME.zip" "$NAME"
          else
            tar -czf "$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: petit-${{ matrix.name }}
          path: petit-${{ matrix.name }}.*
          if-no-files-found: error

  # Publishes the site once the repository's variable PAGES is `true`, and Pages takes its source from Actions.
  site:
    if: vars.PAGES == 'true' && github.ref == 'refs/heads/main'
    needs: [lint]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [lint, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: petit-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" petit-* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
