name: Release

on:
  push:
    tags: ["v*"]
  # Builds and tries the wheels and binaries without publishing them.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          # With the C runtime inside, so that no redistributable is needed.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      NAME: judge-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: scripts/package dist --target "$TARGET"
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - name: Try the wheel in an empty folder
        run: |
          python -m pip install --no-index dist/*.whl
          cd "$(mktemp -d)"
          judge init
          judge
      - name: Start the binary with glibc 2.28
        if: runner.os == 'Linux'
        run: docker run --rm --volume "$(command -v judge):/judge:ro" almalinux:8 /judge --version
      - name: Pack the same binary for those without pip
        run: |
          mkdir "$NAME"
          python -m zipfile --extract dist/*.whl unpacked
          cp -R unpacked/*.data/scripts/judge* README.md LICENSE docs "$NAME"
          chmod +x "$NAME"/judge*
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: dist

  publish:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum judge-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes judge-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
