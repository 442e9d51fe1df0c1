# `npm run package` builds this. The ids are those of shared/identity.ts, and a test keeps them so.
appId: org.aide.notify
productName: AIDE Notify
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: packaging
publish: null

# dist/ holds every dependency, bundled.
files:
  - dist
  - '!dist/compiled'
  - '!dist/installer'
  - '!node_modules'
npmRebuild: false
# The panel, the notification server and Windows read these.
asarUnpack: dist/icons
extraResources:
  - LICENSE
electronLanguages: [en-US, en]

electronFuses:
  # The aide-notify command is the app's own binary, run as Node.
  runAsNode: true
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # The window's page is a file: URL with module scripts.
  grantFileProtocolExtraPrivileges: true

win:
  target: nsis
  icon: dist/icons/app.ico
  extraFiles:
    - { from: packaging/aide-notify.cmd, to: aide-notify.cmd }
nsis:
  oneClick: true
  perMachine: false
  # Electron adds the toast activator to the user's shortcut that has the product's name, at the top of the menu.
  createStartMenuShortcut: true
  shortcutName: AIDE Notify
  createDesktopShortcut: false
  differentialPackage: false
  packElevateHelper: false
  include: packaging/installer.nsh

mac:
  target: dmg
  category: public.app-category.developer-tools
  icon: dist/installer/mac.png
  # Ad hoc. build/package.mjs changes both when there is a certificate.
  identity: '-'
  hardenedRuntime: false
  entitlements: packaging/entitlements.plist
  entitlementsInherit: packaging/entitlements.plist
  extendInfo:
    LSUIElement: true
    NSUserNotificationAlertStyle: alert
    NSAppleEventsUsageDescription: AIDE Notify brings forward the terminal tab that a notification came from.
  extraResources:
    - { from: packaging/aide-notify, to: aide-notify }
dmg:
  writeUpdateInfo: false

linux:
  # build/package.mjs makes the tar.gz and the deb from the unpacked folder.
  target: AppImage
  # The plain name belongs to the command.
  executableName: aide-notify-app
  syncDesktopName: true
  category: Development
  maintainer: The AIDE Notify contributors
  icon: dist/installer/linux
  desktop:
    entry:
      Name: AIDE Notify
      X-GNOME-UsesNotifications: 'true'
  extraFiles:
    - { from: packaging/aide-notify, to: aide-notify }
