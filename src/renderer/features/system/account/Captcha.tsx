import { ReloadOutlined, SafetyOutlined } from '@ant-design/icons';
import { Flex, Input, type InputProps } from 'antd';
import { session } from '@shared/system/session';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';

/** A code lives two minutes, so the picture is renewed a little before that. While the server is away, it is asked more often. */
export const useCaptcha = (offline: boolean) =>
  useRead(session.captcha, {}, { quiet: true, poll: offline ? 3000 : 110_000 });

const pictureOf = (base64: string) => `data:image/${base64.startsWith('/9j/') ? 'jpeg' : 'png'};base64,${base64}`;

export function CaptchaInput({ captcha, ...input }: InputProps & { captcha: ReturnType<typeof useCaptcha> }) {
  const t = useT();
  const image = captcha.data?.img;
  return (
    <Flex gap={8}>
      <Input
        {...input}
        prefix={<SafetyOutlined aria-hidden />}
        placeholder={t('account.field.code')}
        aria-label={t('account.field.code')}
        autoComplete="off"
      />
      <button
        type="button"
        className="captcha"
        title={t('account.newCaptcha')}
        aria-label={t('account.newCaptcha')}
        onClick={() => captcha.refetch()}
      >
        {image ? <img src={pictureOf(image)} alt="" /> : <ReloadOutlined aria-hidden />}
      </button>
    </Flex>
  );
}
