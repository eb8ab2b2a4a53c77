"""The installed program, and the package."""
import json
import os
import re
import subprocess
import zipfile

from harness import RIPOSTE, ROOT, StarterTest, output_of, run


class Installing(StarterTest):
    def assert_works_alone(self, program):
        empty = self.scratch / "elsewhere"
        empty.mkdir()
        for command in (["new", "."], ["test", "--filter", "jump"],
                        ["play", "--ticks", "2", "--screenshot", "a.png"]):
            result = run(*command, program=program, cwd=empty, env={"HOME": str(empty)})
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_make_install_stages_under_destdir(self):
        stage = self.scratch / "a stage"
        environment = {key: value for key, value in os.environ.items() if "MAKE" not in key}
        command = ["make", "-o", "build", f"DESTDIR={stage}", "PREFIX=/opt/games"]
        subprocess.run([*command, "install"], cwd=ROOT, env=environment, check=True,
                       capture_output=True)
        self.assertTrue((stage / "opt/games/share/doc/riposte/docs/reference/commands.md").exists())
        self.assertEqual(run("--version", program=stage / "opt/games/bin/riposte").returncode, 0)
        subprocess.run([*command, "uninstall"], cwd=ROOT, env=environment, check=True,
                       capture_output=True)
        self.assertEqual([path for path in stage.rglob("*") if path.is_file()], [])

    def test_the_package_works_alone_and_depends_on_every_library_that_it_names(self):
        package = output_of("tools/package.sh", RIPOSTE, self.scratch).strip()
        output_of("dpkg-deb", "--extract", package, self.scratch / "root")
        program = self.scratch / "root/usr/bin/riposte"
        self.assert_works_alone(program)
        self.assertNotIn(str(ROOT).encode(), program.read_bytes())
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "-f", package, "Depends"))
        files = output_of("dpkg-query", "--listfiles", *depends)
        for library in set(re.findall(rb"lib[\w.+-]+\.so\.\d+", program.read_bytes())):
            self.assertTrue(f"/{library.decode()}\n" in files, library)
        self.assertIn("NotoSans-Regular", files)
        with zipfile.ZipFile(self.scratch / "root/usr/share/riposte/riposte.vsix") as extension:
            manifest = json.loads(extension.read("extension/package.json"))
            self.assertIn("extension/" + manifest["main"].removeprefix("./"), extension.namelist())
        self.assertEqual(f"riposte {manifest['version']}\n", output_of(program, "--version"))
