project(
  'yore',
  'cpp',
  version: '0.3.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Wno-missing-field-initializers'),
  language: 'cpp',
)
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # When optimising, these misfire inside std::string, std::vector, std::function and fmt.
  add_project_arguments(
    ['-Wno-restrict', '-Wno-stringop-overflow', '-Wno-use-after-free', '-Wno-maybe-uninitialized'],
    language: 'cpp',
  )
endif

if host_machine.system() == 'windows'
  # Unoptimised templates make more sections than a plain COFF object can hold.
  add_project_arguments(cpp.get_supported_arguments('-Wa,-mbig-obj'), language: 'cpp')
endif

# Emscripten catches no exception unless asked to, and all of a program must ask in the same way.
exception_args = host_machine.system() == 'emscripten' ? ['-fwasm-exceptions'] : []
add_project_arguments(exception_args, language: 'cpp')
add_project_link_arguments(exception_args, language: 'cpp')

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: 'cpp')
endif

# As a subproject, yore builds its library alone unless the parent asks for more.
wanted = {}
foreach part : ['cli', 'demo', 'tests', 'bench']
  wanted += {part: get_option(part).disable_auto_if(meson.is_subproject())}
endforeach

subdir('lib')
if get_option('python')
  subdir('python')
endif
subdir('demo')
subdir('tests')
if is_variable('test_main') and serialization_dep.found()
  subdir('docs/examples')
endif
