python = find_program('python3')

foreach name : ['layers', 'docs']
  test(name, python, args: ['-B', files(name + '_test.py'), meson.project_source_root()], suite: 'project')
endforeach

if cpp.get_argument_syntax() == 'gcc' and meson.backend() == 'ninja'
  test(
    'misuse',
    python,
    args: ['-B', files('misuse_test.py'), meson.global_build_root() / 'compile_commands.json'],
    suite: 'project',
    timeout: 300,
  )
endif
