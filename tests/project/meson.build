python = find_program('python3')

foreach name : ['layers', 'docs', 'reference']
  test(name, python, args: ['-B', files(name + '_test.py'), meson.project_source_root()], suite: 'project', timeout: 120)
endforeach

nm = find_program('nm', required: false)
if has_export_list and nm.found()
  test(
    'exports',
    python,
    args: ['-B', files('exports_test.py'), meson.project_source_root(), nm.full_path(), yore_lib],
    suite: 'project',
  )
endif

if cpp.get_argument_syntax() == 'gcc' and meson.backend() == 'ninja'
  test(
    'misuse',
    python,
    args: [
      '-B',
      files('misuse_test.py'),
      meson.global_build_root() / 'compile_commands.json',
      cpp.get_supported_arguments('-ferror-limit=0'),
    ],
    suite: 'project',
    timeout: 300,
  )
endif
