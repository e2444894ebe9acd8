sources = serialization_dep.found() ? files('archive_test.cpp') : []
deps += serialization_dep
