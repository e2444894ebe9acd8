# What a static yore needs at link time. These are flags rather than package names, which would hand the packages'
# compile flags to users and make a shared yore need their development files.
private_links = []
foreach name : ['spdlog', 'fmt', 'zstd']
  dep = compiled_deps[name]
  if dep.type_name() == 'internal'
    continue  # A wrap's library is folded into yore's.
  endif
  folder = dep.get_variable(pkgconfig: 'libdir', default_value: '')
  if folder == '' and not cpp.find_library(name, required: false).found()
    continue  # It is used as headers only.
  endif
  if folder != '' and '-L' + folder not in private_links
    private_links += '-L' + folder
  endif
  private_links += '-l' + name
endforeach
if host_machine.system() == 'windows'
  private_links += '-lws2_32'
elif not cpp.has_function('dlopen')
  private_links += '-ldl'
endif

import('pkgconfig').generate(
  name: 'yore',
  description: 'Entities with history, for turn-based games',
  libraries: [
    ['-L${library}', '-lyore', exception_args],
    only_static ? private_links : [],
    boost_dep.as_system('non-system'),
    threads_dep,
  ],
  extra_cflags: ['-I${headers}', exception_args, linkage_args],
  # yore-uninstalled.pc has the same flags, so they go through these.
  variables: {'headers': '${includedir}', 'library': '${libdir}'},
  uninstalled_variables: {
    'headers': meson.project_source_root() / 'lib/include',
    'library': meson.project_build_root() / 'lib',
  },
  libraries_private: only_static ? [] : private_links,
)

# Meson's cmake module could write this file, but then yore could not be built without CMake.
cmake_dir = get_option('libdir') / 'cmake/yore'
configure_file(
  input: 'yoreConfigVersion.cmake.in',
  output: 'yoreConfigVersion.cmake',
  configuration: {'VERSION': meson.project_version(), 'ABI_VERSION': abi_version},
  install_dir: cmake_dir,
)

# Relative to the package's own folder, so that the installed tree can be moved.
include_from_package = run_command(
  find_program('python3'),
  '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]).replace(os.sep, "/"))',
  get_option('prefix') / get_option('includedir'),
  get_option('prefix') / cmake_dir,
  check: true,
).stdout().strip()
configure_file(
  input: 'yoreConfig.cmake.in',
  output: 'yoreConfig.cmake',
  configuration: {
    'INCLUDE': include_from_package,
    'EXCEPTIONS': ';'.join(exception_args),
    'DEFINITIONS': only_static ? 'YORE_STATIC' : '',
    'KIND': only_static ? 'STATIC' : 'SHARED',
    'PRIVATE_LINKS': only_static ? ';'.join(private_links) : '',
  },
  install_dir: cmake_dir,
)
