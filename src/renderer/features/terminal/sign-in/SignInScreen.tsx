import { useState } from 'react';
import { useTablet } from '../api/tablet';
import { BadgeScreen } from './BadgeScreen';
import { PairingScreen } from './PairingScreen';
import { PasswordScreen } from './PasswordScreen';
import './sign-in.css';

function Unpaired() {
  const [pairing, setPairing] = useState(false);
  return pairing ? (
    <PairingScreen onBack={() => setPairing(false)} />
  ) : (
    <PasswordScreen onPair={() => setPairing(true)} />
  );
}

/** A paired tablet takes no password, whose session would outlast its owner's stay and hold all their rights. */
export function SignInScreen() {
  const { tablet } = useTablet();
  return tablet ? <BadgeScreen tablet={tablet} /> : <Unpaired />;
}
