// Stands in for electron.exe: it has fuses to set, and writes C:\started.txt.
// `--hold FILE` keeps a file open until that note is deleted.
#include <windows.h>
#include <stdio.h>

// The marker that precedes the fuses, their format's version, their number, and Electron's defaults.
const char fuses[] = "dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08" "10110001";

int WINAPI WinMain(HINSTANCE self, HINSTANCE previous, LPSTR flags, int show) {
  FILE *held = __argc == 3 ? fopen(__argv[2], "rb") : NULL;
  fclose(fopen("C:\\started.txt", "w"));
  while (held && GetFileAttributesA("C:\\started.txt") != INVALID_FILE_ATTRIBUTES) Sleep(100);
  return 0;
}
