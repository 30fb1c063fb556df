"""Installs the build, and uses it from outside the checkout in each way that people do."""
import shutil
import unittest

from program import BUILD, ROOT, ProgramTest

LOADER = """#include <sortie/io.h>
int put; /* an inner name of the library */
int main(void) { return !sortie_mission_load("examples/vault.yaml", 0, 0); }"""
PAINTER = """#include <sortie/draw.h>
int blend; /* an inner name of the library */
int main(void) {
    sortie_mission *mission = sortie_mission_create();
    if (sortie_draw(stdout, SORTIE_PICTURE_SVG, mission, 0, 0)) return 1;
    sortie_map_fill(sortie_mission_reset_own(mission), 2, 1, (uint8_t[]){1, 0}, 0);
    return sortie_draw(stdout, 99, mission, 0, 0) || !sortie_draw(stdout, SORTIE_PICTURE_SVG, mission, 0, 0);
}"""
PROJECT = "cmake_minimum_required(VERSION 3.21)\nproject(user C)\n"
FILE_LIBRARIES = "yaml|jansson|csv|png|cairo"


class Install(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "examples/minimal.c", self.folder)
        (self.folder / "loader.c").write_text(LOADER + "\n")
        (self.folder / "painter.c").write_text(PAINTER + "\n")
        self.shell(f"cmake --install {BUILD} --prefix first && mv first prefix")

    def build_project(self, lines, targets):
        for name, (source, library) in targets.items():
            lines += f"\nadd_executable({name} {source})\ntarget_link_libraries({name} {library})"
        (self.folder / "CMakeLists.txt").write_text(PROJECT + lines)
        self.shell("cmake -B out -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build out --parallel 2")

    def test_what_is_installed(self):
        self.assertIn("Optimal", self.shell("prefix/bin/sortie solve prefix/share/doc/sortie/examples/vault.yaml"))
        self.shell("cd prefix/share; ls man/man1/sortie.1 bash-completion/completions/sortie sortie/*.schema.json")
        self.assertRegex(self.shell("readelf -d $(find prefix -name libsortie.so)"), r"\[libsortie\.so\.\d+\.\d+\]")
        names = self.shell("nm -Dj --defined-only $(find prefix -name 'libsortie*.so')")
        self.assertIn("sortie_draw", names.split())
        self.assertNotRegex(names, r"(?m)^(?!sortie_|SORTIE_1|prefix/).")

    def test_find_package(self):
        self.build_project("find_package(sortie 1.0 REQUIRED)", {
            f"{source}{kind}": (f"{source}.c", f"sortie::{library}{kind}")
            for source, library in (("minimal", "sortie"), ("loader", "sortie-io"), ("painter", "sortie-draw"))
            for kind in ("", "-static")})
        for kind in "", "-static":
            self.assertIn("score 7 in time 6", self.shell(f"out/minimal{kind} && out/loader{kind}"))
            self.assertNotRegex(self.shell(f"ldd out/minimal{kind} | cut -d= -f1"), FILE_LIBRARIES)
            self.assertNotIn("cairo", self.shell(f"ldd out/loader{kind}"))
            self.assertIn("<svg", self.shell(f"out/painter{kind}"))
        self.assertNotIn("libsortie", self.shell("ldd out/loader-static"))

    def test_pkg_config(self):
        setup = "lib=$(dirname $(find $PWD/prefix -name libsortie.a)); export PKG_CONFIG_PATH=$lib/pkgconfig; "
        shared = "cc minimal.c $(pkg-config --cflags --libs sortie) && LD_LIBRARY_PATH=$lib ./a.out"
        self.assertIn("score 7", self.shell(setup + shared))
        painter = "cc painter.c $(pkg-config --cflags --libs sortie-draw) && LD_LIBRARY_PATH=$lib ./a.out"
        self.assertIn("<svg", self.shell(setup + painter))
        self.shell(setup + "PKG_CONFIG_LIBDIR=$lib/pkgconfig pkg-config --cflags --libs sortie sortie-io sortie-draw")
        self.shell(setup + "cc -static loader.c $(pkg-config --static --cflags --libs sortie-io) && ./a.out")
        self.shell(setup + "rm $lib/*.so*; cc loader.c $(pkg-config --static --cflags --libs sortie-io) && ./a.out")
        self.shell(setup + "cc painter.c $(pkg-config --static --cflags --libs sortie-draw) && ./a.out")

    def test_fetch_content(self):
        self.shell(f"mkdir source && cp -r {ROOT}/{{CMakeLists.txt,cmake,include,src}} source && cd source && git init"
                   " -qb main && git add . && git -c user.name=test -c user.email=test@example.com commit -qm sortie")
        self.build_project(f"include(FetchContent)\nFetchContent_Declare(sortie GIT_REPOSITORY file://{self.folder}"
                           "/source GIT_TAG main)\nFetchContent_MakeAvailable(sortie)",
                           {"minimal": ("minimal.c", "sortie::sortie")})
        self.assertIn("score 7", self.shell("out/minimal"))

    def test_debian_package(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("not a Debian system")
        depends = self.shell(f"cpack -G DEB --config {BUILD}/CPackConfig.cmake -B deb > log; dpkg -f deb/*.deb Depends")
        for library in ("zlib1g", "coinor-libclp", "libyaml", "libjansson", "libcsv", "libpng",
                        "libexpat", "libzstd", "libcairo", "libpango"):
            self.assertIn(library, depends)
        self.assertIn("Optimal", self.shell("dpkg -x deb/*.deb unpacked; unpacked/usr/bin/sortie solve "
                                            "examples/vault.yaml --picture vault.svg"))
        notices = (self.folder / "unpacked/usr/share/doc/sortie/copyright").read_text()
        for words in ("The Sortie authors", "Eclipse Public License - v 1.0", "GNU LESSER GENERAL PUBLIC LICENSE",
                      *(f"= Debian source package {name}=" for name in ("clp", "lapack", "libcsv", "libstb", "cairo"))):
            self.assertIn(words, notices)
        self.assertNotIn("was not found", notices)

    def test_only_the_installed_program_loads_the_parsers(self):
        self.assertNotRegex(self.shell(f"ldd {BUILD}/sortie"), FILE_LIBRARIES + "|Clp")
        self.assertNotIn("Clp", self.shell("ldd prefix/bin/sortie"))
        wanted = self.shell("nm -Dj --undefined-only prefix/bin/sortie")
        for name in "yaml_parser_parse json_load csv_parse png_read_info XML_Parse inflate ZSTD_decompress".split():
            self.assertRegex(wanted, f"(?m)^{name}")


unittest.main()
