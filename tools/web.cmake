# Links the program for the browser, and packs it into BasisLab.html. The page's scripts start it.
target_link_options(basislab PRIVATE -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=2GB -sENVIRONMENT=web
                    -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=UTF16ToString,stringToUTF16,FS,callMain)

find_program(PYTHON python3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(tools ${PROJECT_SOURCE_DIR}/tools)
set(page ${PROJECT_BINARY_DIR}/BasisLab.html)
file(GLOB shell CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/web/*)
add_custom_command(OUTPUT licences.txt COMMAND ${tools}/licences.sh web >licences.txt
                   DEPENDS ${tools}/licences.sh ${tools}/packages.sh ${PROJECT_SOURCE_DIR}/resources/copyright
                           ${PROJECT_SOURCE_DIR}/resources/source_notice.txt)
add_custom_command(OUTPUT ${page}
                   COMMAND ${PYTHON} ${tools}/pack_page.py $<TARGET_FILE:basislab>
                           $<TARGET_FILE_DIR:basislab>/basislab.wasm licences.txt ${page}
                   DEPENDS basislab licences.txt ${shell} ${tools}/pack_page.py)
add_custom_target(basislab-page ALL DEPENDS ${page})
