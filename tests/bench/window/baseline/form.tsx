import { Button, Form, Input } from 'antd';
import { createRoot } from 'react-dom/client';

createRoot(document.getElementById('root')).render(
  <Form>
    <Form.Item name="username" label="User name">
      <Input autoFocus />
    </Form.Item>
    <Form.Item name="password" label="Password">
      <Input.Password />
    </Form.Item>
    <Button type="primary" htmlType="submit">
      Sign in
    </Button>
  </Form>,
);
