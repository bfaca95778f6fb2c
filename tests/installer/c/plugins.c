// Stands in for the four NSIS plug-ins that electron-builder downloads and Debian does not package.
// One library serves under all four names, with only the calls that the installer's script makes.
#include <windows.h>
#include <nsis/pluginapi.h>
#include <stdio.h>

#define CALL(name) \
  static void do_##name(void); \
  __declspec(dllexport) void name(HWND parent, int string_size, LPTSTR variables, stack_t **stacktop) { \
    EXDLL_INIT(); \
    do_##name(); \
  } \
  static void do_##name(void)

static WCHAR first[8192], second[8192], third[8192];

// StdUtils

static LPWSTR parameters(void) {
  LPWSTR line = GetCommandLineW();
  LPWSTR end = line[0] == L'"' ? wcschr(line + 1, L'"') : wcschr(line, L' ');
  return end ? end + 1 + wcsspn(end + 1, L" ") : L"";
}

CALL(GetAllParameters) {
  popstring(first);
  pushstring(parameters());
}

CALL(TestParameter) {
  int count, found = 0;
  LPWSTR *args = CommandLineToArgvW(GetCommandLineW(), &count);
  popstring(first);
  for (int i = 1; i < count; i++) found |= !_wcsicmp(args[i] + wcsspn(args[i], L"-/"), first);
  pushstring(found ? L"true" : L"false");
}

CALL(GetParentPath) {
  popstring(first);
  LPWSTR last = wcsrchr(first, L'\\');
  if (last) *last = 0;
  pushstring(first);
}

CALL(ExecShellAsUser) {
  popstring(third);
  popstring(second);
  popstring(first);
  pushstring((INT_PTR)ShellExecuteW(NULL, second, first, third, NULL, SW_SHOWNORMAL) > 32 ? L"ok" : L"error");
}

// UAC. Wine's user is an administrator already, so nothing is ever elevated.

CALL(_) {
  enum { isAdmin = 2, isInnerInstance = 3 } asked = popint();
  if (asked == isAdmin) setuservariable(INST_0, L"1");
  if (asked == isAdmin || asked == isInnerInstance) pushint(asked == isAdmin);
}

// WinShell, which tells the taskbar which app a shortcut belongs to. Wine has no taskbar.

CALL(SetLnkAUMI) { popstring(first), popstring(second); }
CALL(UninstShortcut) { popstring(first); }
CALL(UninstAppUserModelId) { popstring(first); }

// Nsis7z. Linux's 7-Zip unpacks into the working folder. Wine cannot wait for a Linux program, so a file says when it is done.

CALL(Extract) {
  char *(*CDECL unix_path)(LPCWSTR) = (void *)GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
  STARTUPINFOW startup = {sizeof startup};
  PROCESS_INFORMATION process;
  popstring(first);
  MultiByteToWideChar(CP_UTF8, 0, unix_path(first), -1, second, ARRAYSIZE(second));
  _snwprintf(third, ARRAYSIZE(third), L"sh -c \"7za x -y '%ls' >/dev/null; touch '%ls.done'\"", second, second);
  if (!CreateProcessW(L"Z:\\bin\\sh", third, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) return;
  wcscat(first, L".done");
  for (int tries = 0; tries < 600 && !DeleteFileW(first); tries++) Sleep(100);
}
