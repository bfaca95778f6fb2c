import { AppstoreOutlined, DatabaseOutlined, DesktopOutlined, FileOutlined, ToolOutlined } from '@ant-design/icons';

/** The icons that a menu entry can name. */
export const menuIcons: Record<string, typeof FileOutlined> = {
  cabinet: AppstoreOutlined,
  stock: DatabaseOutlined,
  tool: ToolOutlined,
  monitor: DesktopOutlined,
};

export const iconNamed = (name: string) =>
  (Object.hasOwn(menuIcons, name) ? menuIcons[name] : undefined) ?? FileOutlined;
