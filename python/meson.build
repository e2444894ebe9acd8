python = import('python').find_installation(pure: false)

# pip puts nanobind beside the interpreter that builds, as sources.
nanobind_folder = run_command(
  python,
  '-c', 'import nanobind, os; print(os.path.dirname(nanobind.__file__))',
  check: true,
).stdout().strip()
nanobind_dep = declare_dependency(
  compile_args: ['-isystem' + nanobind_folder / 'include', '-DNB_COMPACT_ASSERTIONS'],
  dependencies: python.dependency(include_type: 'system'),
)
nanobind_lib = static_library(
  'nanobind',
  nanobind_folder / 'src/nb_combined.cpp',
  cpp_args: ['-isystem' + nanobind_folder / 'ext/robin_map/include', '-w', '-fno-strict-aliasing'],
  dependencies: nanobind_dep,
  pic: true,
  gnu_symbol_visibility: 'hidden',
  override_options: ['unity=off'],
)

# The binding is built as any tool would be: of the library, it sees only the public headers.
sources = files('src/module.cpp')
foreach folder : ['interpreter', 'values', 'world', 'saves', 'conflict', 'content', 'games']
  subdir('src' / folder)
endforeach
python.extension_module(
  '_core',
  sources,
  include_directories: 'src',
  cpp_args: '-DYORE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [yore_dep, nanobind_dep],
  link_with: nanobind_lib,
  # Another extension may have its own yore.
  link_args: cpp.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  override_options: get_option('optimization') == '3' ? ['optimization=2'] : [],
  install: true,
  subdir: 'yore',
)

python.install_sources(
  files(
    'yore/__init__.py',
    'yore/_arrays.py',
    'yore/_balance.py',
    'yore/_conflict.py',
    'yore/_content.py',
    'yore/_core.pyi',
    'yore/_errors.py',
    'yore/_files.py',
    'yore/_points.py',
    'yore/_read_only.py',
    'yore/_records.py',
    'yore/_resolve_arrays.py',
    'yore/_types.py',
    'yore/_verdicts.py',
    'yore/py.typed',
  ),
  subdir: 'yore',
)

subdir('tests')
