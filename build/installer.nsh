# What toolcrib adds to electron-builder's installer script, which calls these macros by name.

!include WordFunc.nsh

!define MUI_LANGDLL_WINDOWTITLE "${PRODUCT_NAME}"
!define MUI_LANGDLL_INFO "请选择语言$\r$\n請選擇語言$\r$\nPlease choose a language"

!define LOGIN_ENTRIES "Software\Microsoft\Windows\CurrentVersion\Run"
!define LOGIN_APPROVALS "Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"

# Not the name of the rules that Windows' own prompt makes, which is the program's.
!define FIREWALL_RULE "toolcrib workshop"
!define FIREWALL '"$SYSDIR\netsh.exe" advfirewall firewall'
!define PROGRAM_FILE "$INSTDIR\${APP_EXECUTABLE_FILENAME}"
# Windows takes every new network for a public one, so the rule goes by the caller's address instead.
!define WORKSHOP_ADDRESSES "localsubnet,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"

!macro translate NAME SIMPLIFIED TRADITIONAL ENGLISH
  LangString ${NAME} ${LANG_SIMPCHINESE} "${SIMPLIFIED}"
  LangString ${NAME} ${LANG_TRADCHINESE} "${TRADITIONAL}"
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
!macroend

!macro customHeader
  !insertmacro translate windowsUnsupported \
    "${PRODUCT_NAME} 需要 64 位的 Windows 10 或 11。" \
    "${PRODUCT_NAME} 需要 64 位元的 Windows 10 或 11。" \
    "${PRODUCT_NAME} needs Windows 10 or 11, 64-bit."
  !insertmacro translate folderInUse \
    "$INSTDIR 中已有其他文件，升级或卸载时会被删除。请指定一个空文件夹。" \
    "$INSTDIR 中已有其他檔案，升級或解除安裝時會被刪除。請指定一個空的資料夾。" \
    "$INSTDIR holds other files, which upgrading or uninstalling would delete. Name an empty folder."
  !insertmacro translate dataIsKept \
    "只会移除程序本身。工厂的数据、备份和设置都会保留，重新安装后可以继续使用。" \
    "只會移除程式本身。工廠的資料、備份和設定都會保留，重新安裝後可以繼續使用。" \
    "Only the program is removed. Your factory's data, backups and settings are kept, and a new installation finds them."

  # electron-builder has no Chinese for these, or a garbled one. 6030 warns of a text that is set twice.
  !pragma warning disable 6030
  !insertmacro translate uninstallFailed \
    "旧版本的文件正在使用，无法移除。请关闭 ${PRODUCT_NAME}，再重新运行安装程序。" \
    "舊版本的檔案正在使用中，無法移除。請關閉 ${PRODUCT_NAME}，再重新執行安裝程式。" \
    "The old version's files are in use and could not be removed. Close ${PRODUCT_NAME} and run the installer again."
  !insertmacro translate appClosing \
    "正在关闭 ${PRODUCT_NAME}…" \
    "正在關閉 ${PRODUCT_NAME}…" \
    "Closing ${PRODUCT_NAME}…"
!macroend

!macro refuse MESSAGE EXIT_CODE
  MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
  SetErrorLevel ${EXIT_CODE}
  Quit
!macroend

!macro recallLanguage
  ReadRegStr $0 SHELL_CONTEXT "${INSTALL_REGISTRY_KEY}" Language
  ${If} $0 != ""
    StrCpy $LANGUAGE $0
  ${EndIf}
!macroend

# The folder of the program that the login item starts goes to $1, and its flags to $2. $1 is empty if there is none.
!macro readLoginItem
  ReadRegStr $0 HKCU "${LOGIN_ENTRIES}" toolcrib
  ${WordReplace} $0 '${APP_EXECUTABLE_FILENAME}"' "${APP_EXECUTABLE_FILENAME}" "+" $0
  ClearErrors
  ${WordFind} $0 "\${APP_EXECUTABLE_FILENAME} " "E+1{" $1
  ${WordFind} $0 "\${APP_EXECUTABLE_FILENAME} " "E+1}" $2
  ${If} ${Errors}
    StrCpy $1 ""
  ${EndIf}
  ${WordReplace} $1 '"' "" "+" $1
!macroend

# Lets the workshop's PCs and cabinets in. Without an administrator's rights every step fails, and changes nothing.
!macro allowThroughFirewall
  # A rule from an earlier installation keeps whatever an administrator has made of it.
  nsExec::Exec '${FIREWALL} set rule name="${FIREWALL_RULE}" new program="${PROGRAM_FILE}"'
  Pop $0
  ${If} $0 != 0
    # Cancelling Windows' prompt leaves rules that block, and those beat any that allows.
    nsExec::Exec '${FIREWALL} delete rule name=all dir=in program="${PROGRAM_FILE}"'
    Pop $0
    nsExec::Exec '${FIREWALL} add rule name="${FIREWALL_RULE}" dir=in action=allow protocol=tcp profile=any \
      remoteip=${WORKSHOP_ADDRESSES} program="${PROGRAM_FILE}"'
    Pop $0
  ${EndIf}
!macroend

!macro preInit
  # The build runs a first installer only to write the uninstaller, on any Windows or Wine.
  !ifndef BUILD_UNINSTALLER
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
      !insertmacro refuse $(windowsUnsupported) 3
    ${EndIf}
  !endif
!macroend

!macro customInit
  # The program's folder is emptied whole, and /D= may name one that holds a factory's data.
  !insertmacro GetDParameter $0
  ReadRegStr $1 SHELL_CONTEXT "${INSTALL_REGISTRY_KEY}" InstallLocation
  ${DirState} $INSTDIR $2
  ${If} $0 != ""
  ${AndIf} $1 != $INSTDIR
  ${AndIf} $2 == 1
    !insertmacro refuse $(folderInUse) 4
  ${EndIf}

  ${If} ${Silent}
    !insertmacro recallLanguage
  ${EndIf}
!macroend

# electron-builder's own check waits for a click, even in a silent upgrade.
!macro customUnInstallCheck
  ${IfNot} ${Errors}
  ${AndIf} $R0 != 0
    !insertmacro refuse $(uninstallFailed) 2
  ${EndIf}
!macroend

!macro customUnInstallCheckCurrentUser
  !insertmacro customUnInstallCheck
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "${INSTALL_REGISTRY_KEY}" Language $LANGUAGE
  !insertmacro allowThroughFirewall

  # An upgrade may have moved the program, and nobody is there to start a wall screen by hand.
  !insertmacro readLoginItem
  ${If} $1 != ""
  ${AndIfNot} ${FileExists} "$1\${APP_EXECUTABLE_FILENAME}"
    WriteRegStr HKCU "${LOGIN_ENTRIES}" toolcrib '"$appExe" $2'
  ${EndIf}

  # electron-builder keeps a copy of the whole installer for an automatic updater, and never removes it.
  SetShellVarContext current
  ${GetParent} "$LOCALAPPDATA\${APP_INSTALLER_STORE_FILE}" $0
  Delete "$LOCALAPPDATA\${APP_INSTALLER_STORE_FILE}"
  RMDir $0
  ${If} $installMode == "all"
    SetShellVarContext all
  ${EndIf}
!macroend

!macro customUnInit
  !insertmacro recallLanguage
!macroend

!macro customUnWelcomePage
  !define MUI_WELCOMEPAGE_TEXT "$(dataIsKept)$\r$\n$\r$\n$_CLICK"
  !insertmacro MUI_UNPAGE_WELCOME
!macroend

# Removes the firewall's rule and the entry that starts the app at login, unless they are another copy's. An upgrade keeps them.
!macro customUnInstall
  ${IfNot} ${isUpdated}
    # The command's console can outlive it, and would keep its working folder from being removed.
    SetOutPath $TEMP
    nsExec::Exec '${FIREWALL} delete rule name="${FIREWALL_RULE}" program="${PROGRAM_FILE}"'
    Pop $0
  ${EndIf}
  !insertmacro readLoginItem
  ${If} $1 == $INSTDIR
  ${AndIfNot} ${isUpdated}
    DeleteRegValue HKCU "${LOGIN_ENTRIES}" toolcrib
    DeleteRegValue HKCU "${LOGIN_APPROVALS}" toolcrib
  ${EndIf}
!macroend
