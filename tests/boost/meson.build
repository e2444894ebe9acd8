sources = serialization_dep.found() ? files('archive_test.cpp', 'base_object_test.cpp') : []
deps += serialization_dep
