sources = files('jobs.cpp', 'progress.cpp', 'scenario.cpp')
subdir('balance')
subdir('drawing')
subdir('explore')
subdir('notation')
subdir('playtest')
subdir('resolvers')
subdir('verify')

# A library of its own, so that no unity build shows the system's macros to other files.
layers += static_library(
  'child',
  host_machine.system() == 'emscripten' ? 'resolvers/child_emscripten.cpp' : 'resolvers/child.cpp',
  include_directories: [public_headers, private_headers],
  dependencies: [boost_dep, threads_dep],
  pic: true,
  cpp_args: layer_args,
  gnu_symbol_visibility: 'hidden',
  override_options: ['optimization=1'],
)
if host_machine.system() == 'windows'
  private_deps += cpp.find_library('ws2_32')
endif
