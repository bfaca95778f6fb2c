// Prints the texts of the foremost dialog, one to a line. `dialog press ID` presses a button, and `dialog choose N` a list's entry.
#include <windows.h>
#include <stdio.h>

static BOOL CALLBACK print(HWND window, LPARAM unused) {
  WCHAR text[2048] = L"";
  char utf8[8192];
  if (!IsWindowVisible(window)) return TRUE;
  SendMessageW(window, WM_GETTEXT, ARRAYSIZE(text), (LPARAM)text);
  WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, sizeof utf8, NULL, NULL);
  if (utf8[0]) puts(utf8);
  return TRUE;
}

int main(int count, char **args) {
  HWND dialog = NULL;
  do dialog = FindWindowExW(NULL, dialog, L"#32770", NULL);
  while (dialog && !(IsWindowVisible(dialog) && IsWindowEnabled(dialog)));
  if (!dialog) return 0;

  if (count < 3) {
    print(dialog, 0);
    EnumChildWindows(dialog, print, 0);
  } else if (!strcmp(args[1], "press")) PostMessageW(dialog, WM_COMMAND, atoi(args[2]), 0);
  else SendMessageW(FindWindowExW(dialog, NULL, L"ComboBox", NULL), CB_SETCURSEL, atoi(args[2]), 0);
  return 0;
}
