# For rattler-build. "scripts/package conda" builds it.
context:
  version: 0.2.0

package:
  name: oplens
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    env:
      OPLENS_DOWNLOADS: ${{ env.get("OPLENS_DOWNLOADS", default="") }}
    content:
      - cmake --preset release ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="${PREFIX}"
      - cmake --build --preset release --target oplens --parallel "${CPU_COUNT}"
      - cmake --install build/release --strip

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - ninja
    - pkg-config
  host:
    - cli11
    - cpp-expected
    - fast_float
    - fmt
    - isa-l
    - libarchive
    - libgl-devel
    - libsqlite
    - qt6-charts
    - qt6-main
    - simdjson
    - spdlog >=1.17 # Or the solver takes an old one, which does not constrain fmt.
    - tsl_robin_map
    - xxhash
    - zlib
    - zstd
  ignore_run_exports:
    from_package:
      - cli11
      - cpp-expected
      - xxhash

tests:
  - script:
      - oplens --version | grep -F ${{ version }}
      - >-
        echo '[{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "ts": 1, "dur": 2}]' >trace.json
      - oplens query trace.json operators | grep aten::mm
      - oplens report trace.json -o report.pdf

about:
  summary: Shows where each step of a machine-learning job spends its time, and what to fix first
  license: MIT AND GPL-3.0-only # The program links Qt Charts.
  license_file: LICENSE
