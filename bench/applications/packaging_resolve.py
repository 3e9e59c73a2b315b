"""Parse requirements and versions with packaging, and choose the best release of each."""

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

suffixes = "", "", "", "a1", "rc2", ".post1", ".dev3", "+local.7"
releases = sorted(Version(f"{n % 7}.{n % 23}.{n % 5}{suffixes[n % 8]}") for n in range(600))
environment = {"python_version": "3.13", "sys_platform": "linux", "extra": "test"}
chosen = {}
for n in range(1500):
    requirement = Requirement(
        f"Some_Package.{n}[a,b] >={n % 6}.{n % 9}, !={n % 7}.3.*, <{n % 4 + 4} ; "
        f"python_version >= '3.{n % 16}' and (sys_platform != 'win32' or extra == 'test')"
    )
    if requirement.marker.evaluate(environment):
        chosen[canonicalize_name(requirement.name)] = max(requirement.specifier.filter(releases[n % 5 :: 5]), default=None)
print(len(chosen), list(chosen.items())[-3:], releases[:4])
print(parse_wheel_filename("some_package-1.2.post3-4-py3-none-any.whl")[:3])
try:
    Requirement("name >= 1.0 junk")
except InvalidRequirement as error:
    print(error)
