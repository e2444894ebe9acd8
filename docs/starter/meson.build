project('coins', 'cpp', default_options: ['cpp_std=c++20'])

if host_machine.system() == 'emscripten'
  add_project_link_arguments('-lembind', '-sSINGLE_FILE', '-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=8MB', language: 'cpp')
  configure_file(input: 'index.html', output: 'index.html', copy: true)
endif

executable('coins', 'game.cpp', dependencies: dependency('yore'))
