sources = files(
  'boards.cpp',
  'draw.cpp',
  'explain.cpp',
  'explore.cpp',
  'explore_graph.cpp',
  'invariants.cpp',
  'notation.cpp',
  'outside.cpp',
  'panel.cpp',
  'phrase.cpp',
  'read_ascii.cpp',
  'read_json.cpp',
  'rule_words.cpp',
  'scenario.cpp',
  'shrink.cpp',
  'sweep.cpp',
  'verify.cpp',
  'world_resolver.cpp',
  'write_json.cpp',
)

# A library of its own, so that no unity build shows the system's macros to other files.
layers += static_library(
  'child',
  'child.cpp',
  include_directories: [public_headers, private_headers],
  dependencies: [boost_dep, threads_dep],
  pic: true,
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=1'],
)
if host_machine.system() == 'windows'
  private_deps += cpp.find_library('ws2_32')
endif
